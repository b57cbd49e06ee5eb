import { configSchema, SECTIONS } from '../../src/core/config/config';

export function files(): Record<string, string> {
  const keys = SECTIONS.map((shape) => Object.keys(shape()));
  return {
    'src/core/config/sections.generated.ts': [
      '// Generated from config.ts by "npm run generate".',
      `export const SECTION_KEYS: string[][] = ${JSON.stringify(keys)};`,
      `export const DEFAULTS: string = ${JSON.stringify(JSON.stringify(configSchema.parse({})))};\n`,
    ].join('\n'),
  };
}
