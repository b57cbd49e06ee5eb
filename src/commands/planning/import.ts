import { resolve } from 'node:path';
import { readSource } from '../../core/files';
import { blocks } from '../../core/markdown';
import { shorten } from '../../core/text';
import { writeAtomically } from '../../core/write-files';
import type { Imported } from '../../planning/outline-graph';
import { formatGraph } from '../../run/graph-file';
import { findCheckout } from '../checkout';
import { loadCheckoutConfig } from '../checkout-config';
import type { Context, Result } from '../command';
import { loadConfig } from '../load-config';
import { locate } from '../locate';
import { describeDraft, draftData, draftFile, refuseToReplace } from './draft-file';
import type { ImportInputs } from './fields';
import { epicNumber, importPlan } from './import-plan';

const MAX_NOTE_LENGTH = 400;

async function importSource(inputs: ImportInputs, root: string | undefined, context: Context): Promise<Imported> {
  const epic = epicNumber(inputs.source);
  if (epic === undefined) {
    const file = await readSource(resolve(context.cwd, inputs.source), inputs.source);
    return importPlan({ file }, await loadCheckoutConfig(inputs.config, context.cwd, root), inputs);
  }
  const location = await locate(inputs, context);
  const config = await loadConfig(inputs.config, location, context);
  return importPlan({ epic, location, connection: context }, config, inputs);
}

export async function run(inputs: ImportInputs, context: Context): Promise<Result> {
  const root = (await findCheckout(context.cwd))?.root;
  const { graph, notes } = await importSource(inputs, root, context);
  const file = draftFile(inputs.out, context.cwd, root);
  const text = formatGraph(graph);
  if (!inputs.force) await refuseToReplace(file, text);
  await writeAtomically(file.path, text);
  const lines = notes.map((note) => `- ${shorten(note.text, MAX_NOTE_LENGTH)}`);
  return {
    ok: true,
    data: { ...draftData(graph, file), notes },
    text: () => blocks(lines.join('\n'), describeDraft(graph, file)),
  };
}
