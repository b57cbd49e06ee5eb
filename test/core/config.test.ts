import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { configSchema, deliveryConfig, MAX_CONFIG_BYTES, parseConfig } from '../../src/core/config/config';
import { decode } from '../../src/core/document';
import { InputError } from '../../src/core/errors';

const FIXTURE = readFileSync(new URL('fixtures/config-v1.yml', import.meta.url), 'utf8');
const parse = (text: string) => parseConfig(decode('unsnag.yml', Buffer.from(text)));

describe('a config', () => {
  it.each([
    ['as it is', FIXTURE],
    ['with a byte order mark and CRLF', `\ufeff${FIXTURE.replaceAll('\n', '\r\n')}`],
    ['with capitals and stray spaces', FIXTURE.replace('barrier', 'Barrier').replace('[coder]', '[" coder "]')],
  ])('of version 1 opens %s', async (_, text) => {
    expect(await parse(text)).toMatchObject({
      roles: {
        coder: { run: './scripts/implement.sh', env: ['ANTHROPIC_API_KEY'] },
        reviewer: { timeout_ms: 600_000 },
      },
      implementation_roles: ['coder'],
      protected_paths: ['migrations/**'],
      max_parallel_tasks: 3,
      waves: 'barrier',
      labels: { blocked: 'waiting', ready: 'status:available' },
    });
  });

  it.each([
    '{}',
    'version: 1',
    'labels: { ready: go }',
    'max_parallel_tasks: 2',
    'claims: { branch: "a/{number}" }',
    'attention: { grace_minutes: 1 }\nauto_block: true',
    FIXTURE,
  ])('reads as the whole schema would read it: %#', async (text) => {
    expect(await parse(text)).toStrictEqual(configSchema.parse(parseYaml(text)));
  });

  it('with misplaced or misspelt keywords, or with no settings in it, is refused', async () => {
    await expect(parse('labels:\n  keywords: {}')).rejects.toThrow('labels.keywords is not a known key');
    await expect(parse('keyword: { blocks: [gates] }')).rejects.toThrow('Did you mean "keywords"');
    for (const text of ['5', '[]', 'keywrods: {}']) await expect(parse(text)).rejects.toThrow(InputError);
  });

  it('that is absent or empty gives the defaults, which deliver nothing', async () => {
    const defaults = await parseConfig(undefined);
    expect(await parse('# Nothing yet\n')).toEqual(defaults);
    expect(defaults).toMatchObject({ max_parallel_tasks: 5, max_review_rounds: 5, waves: 'overlap' });
    expect(() => deliveryConfig(defaults)).toThrow('unsnag init');
  });

  it.each([
    ['version: 1', 'version: 2\nnew_key: 1', 'has format version 2. Upgrade unsnag'],
    [
      '_role: reviewer',
      '_role: reveiwer',
      ':8:1: reviewer_role names "reveiwer", which is not under roles. Did you mean',
    ],
    [
      'repair_role: coder',
      'repair_role: reviewer',
      ':9:1: repair_role names "reviewer", which is not in implementation',
    ],
    ['repair_role: coder', '', 'repair_role is missing.'],
    ['    run: ./scripts/review.sh\n', '', ':4:3: roles.reviewer.run is missing.'],
    ['[DATABASE_URL]', '[DATABASE_URL=x]', ':11:12: gate_env[0] must be the name of an environment variable'],
    ['npm ci', 'npm\u00a0ci', ':10:1: setup holds a no-break space'],
    ['tasks: 3', 'tasks: 0', ':14:1: max_parallel_tasks must be at least 1, not 0.'],
    ['max_review_rounds', 'max-review-rounds', ':15:1: max-review-rounds is not a known key. Did you mean'],
    ['900000', '2147483648', ':16:1: required_gate_timeout_ms must be at most 2147483647'],
  ])('with "%s" changed to "%s" is refused', async (from, to, message) => {
    const error = await parse(FIXTURE.replace(from, to)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
  });

  it('past the size limit is refused', async () => {
    await expect(parse('#'.repeat(MAX_CONFIG_BYTES + 1))).rejects.toThrow('larger than the limit of 256 KiB');
  });
});
