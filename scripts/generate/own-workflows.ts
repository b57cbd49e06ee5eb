import { COPY, COPY_FOLDER } from '../../src/commands/setup/workflows/action-source';
import { renderWorkflows } from '../../src/commands/setup/workflows/workflows';
import { configSchema } from '../../src/core/config/config';

/** What `init` writes, but running the actions from where they are in this repository. */
export async function files(): Promise<Record<string, string>> {
  const config = configSchema.parse({});
  const workflows = renderWorkflows({ host: 'github', jobs: ['unblock', 'attention'], uses: COPY, config });
  const own = (text: string): string =>
    text
      .replace(/^(#.*\n)+/, '# Generated from templates/ by "npm run generate".\n')
      .replaceAll(`./${COPY_FOLDER}/`, './')
      .replaceAll(`sparse-checkout: ${COPY_FOLDER}`, 'sparse-checkout: "actions\\ndist"');
  return Object.fromEntries([...workflows].map(([name, text]) => [`.github/workflows/${name}`, own(text)]));
}
