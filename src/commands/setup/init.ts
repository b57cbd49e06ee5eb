import { join } from 'node:path';
import { CONFIG_PATH, type Config, parseConfig } from '../../core/config/config';
import { explain } from '../../core/errors';
import { blocks } from '../../core/markdown';
import { columns } from '../../core/text';
import { writeTogether } from '../../core/write-files';
import type { Context, Result } from '../command';
import type { Change } from './change';
import { type Choices, defaultChoices } from './choices';
import type { InitInputs } from './fields';
import { changesFor } from './installation';
import { nextSteps } from './next-steps';
import { blankConfig, teamSettings, withLabelsSettled, withSettings } from './starter-config';
import { type Survey, survey } from './survey';
import { secretsOf } from './workflows/secrets';

const OUTCOMES = { missing: 'created', current: 'unchanged', outdated: 'updated', edited: 'replaced' };

function configText({ uses, labels, team }: Choices, { configFile, forge }: Survey, config: Config): string {
  const hasLabels = Object.keys(labels).length > 0;
  const text = configFile?.text ?? blankConfig(uses, !forge.ok && !hasLabels);
  const sawServer = forge.ok && forge.value.location.serverUrl;
  return withSettings(sawServer ? withLabelsSettled(text) : text, {
    ...(hasLabels && { labels }),
    ...(team && teamSettings(team, config)),
  });
}

function configChange(text: string, { configFile, installation }: Survey): Change {
  const presentState = configFile?.text === text ? 'current' : 'outdated';
  const files = [[join(installation.root, CONFIG_PATH), text] as const];
  return { path: CONFIG_PATH, state: configFile ? presentState : 'missing', files };
}

async function previewScan({ forge, installation }: Survey, inputs: InitInputs, context: Context): Promise<string> {
  if (!forge.ok) {
    const host = installation.host === 'gitea' ? 'Gitea or Forgejo' : 'GitHub';
    return `The forge was not read, so no label was picked up and there is no preview. These workflows are for ${host}.\n${forge.message}`;
  }
  try {
    const { run } = await import('../unblocking/unblock');
    const config = join(installation.root, CONFIG_PATH);
    const scan = await run({ forge: inputs.forge, apiUrl: inputs.apiUrl, config, dryRun: true }, context);
    return `What the first scan would do:\n${scan.text().replace(/^(?=.)/gm, '  ')}`;
  } catch (error) {
    return `The first scan could not be previewed. ${explain(error)}`;
  }
}

export async function run(inputs: InitInputs, context: Context): Promise<Result> {
  const found = await survey(inputs, context);
  const before = await parseConfig(found.configFile);
  const questions = context.interactive && !inputs.yes ? await import('./questions') : undefined;
  const defaults = defaultChoices(inputs, found, before);
  const choices = (await questions?.ask(defaults, inputs, found, before)) ?? defaults;

  const text = configText(choices, found, before);
  const config = await parseConfig({ name: CONFIG_PATH, text });
  const changes = [configChange(text, found), ...(await changesFor(found.installation, { ...choices, config }))];
  const kept = new Set<Change>();
  for (const change of changes.filter(({ state }) => state === 'edited')) {
    if (!inputs.force && !(await questions?.confirmReplace(change.path))) kept.add(change);
  }
  const due = changes.filter((change) => change.state !== 'current' && !kept.has(change));
  await writeTogether(due.flatMap((change) => change.files));

  const files = changes.map((change) => ({
    path: change.path,
    outcome: kept.has(change) ? 'kept' : OUTCOMES[change.state],
  }));
  const isFirstScan = choices.jobs.includes('unblock') && !found.installation.jobs.includes('unblock');
  const preview = isFirstScan ? await previewScan(found, inputs, context) : undefined;
  const next = due.length > 0 ? nextSteps(choices, found.installation, config) : [];
  return {
    ok: true,
    data: { forge: found.installation.host, uses: choices.uses, files, secrets: secretsOf(config), preview, next },
    text: () =>
      blocks(
        columns(files.map(({ path, outcome }) => [outcome, path])),
        kept.size > 0 && 'What was kept is not as init left it. To replace it, pass --force.',
        preview,
        next.length > 0 && ['Next:', ...next.map((step, index) => `  ${index + 1}. ${step}`)].join('\n'),
      ),
  };
}
