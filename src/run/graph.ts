import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import * as z from 'zod';
import type { Dependencies } from '../core/dag';
import { shellCommand, word } from '../core/problems';

export const GRAPH_PATH = '.context/issues/graph.json';
export const FINAL_CHECK = 'final-check';
export const MAX_TASKS = 5000;
export const MAX_ID_LENGTH = 64;
/** Each is a line in the body of the pull request, whose length is limited. */
export const MAX_CLOSES = 1500;

/** A command travels as one argument of `sh`, and Linux allows an argument 128 KiB. */
const MAX_COMMAND_LENGTH = 30_000;

function idSchema(): z.ZodString {
  return z
    .string()
    .max(MAX_ID_LENGTH)
    .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, {
      error: ({ input }) =>
        `must be lowercase letters and digits joined by hyphens, like "add-parser", not ${JSON.stringify(input)}.`,
    });
}

function buildGraphSchema() {
  // Nothing is trimmed or defaulted: the hash is that of the file as it was written.
  const text = z.string().regex(/\S/, 'must not be empty.');
  const id = idSchema();
  const notLines = {
    error: ({ input }: { input?: unknown }) => (input === undefined ? undefined : 'must be a list of texts.'),
  };
  const lines = z.union([z.array(text), z.string()], notLines);
  const acceptance = z
    .union([z.array(text).min(1), text], notLines)
    .describe('What must be true when the work is done. The reviewer checks it.');

  const gate = shellCommand(text.max(MAX_COMMAND_LENGTH)).describe('The gate: a shell command that must exit 0.');

  const task = z.strictObject({
    id: id.describe('Lowercase letters and digits, joined by hyphens.'),
    title: text.describe("The subject of the task's commit."),
    profile: text.describe('The implementation role that does the task.'),
    objective: text.describe('What to do.'),
    acceptance,
    testing: gate,
    depends_on: z.array(z.string()).describe('The ids of the tasks that must land first.'),
    closes: z.array(z.int().min(1)).optional().describe('Issues that the pull request closes.'),
  });

  return z.strictObject({
    status: word(['draft', 'approved']).describe('`unsnag approve` sets this. It is not part of the hash.'),
    id: id.describe('One run of a graph id is active at a time.'),
    goal: text.describe('What the whole delivery is for. Its first line is the title of the pull request.'),
    constraints: lines.describe('Rules that hold for every task.'),
    non_goals: lines.describe('What no task should do.'),
    issues: z.array(task).min(1).max(MAX_TASKS).describe('The tasks.'),
    final_check: z.strictObject({ acceptance, testing: gate }).describe('Checks all the tasks together.'),
  });
}

export const graphSchema = z.lazy(buildGraphSchema);

export type Graph = z.output<typeof graphSchema>;
export type Task = Graph['issues'][number];

/** SHA-256 of the graph as RFC 8785 JSON, without `status`. */
export function hashGraph({ status: _, ...content }: Graph): string {
  // The RFC allows no half of a surrogate pair, which a cut-off emoji leaves. Agents and git get U+FFFD for one too.
  const whole = JSON.stringify(content, (_key, value) => (typeof value === 'string' ? value.toWellFormed() : value));
  return createHash('sha256')
    .update(canonicalize(JSON.parse(whole)) ?? '')
    .digest('hex');
}

/** The goal's first paragraph. An imported goal goes on with the whole text of its epic. */
export function gistOf({ goal }: Pick<Graph, 'goal'>): string {
  return goal.trim().split(/\n\s*\n/, 1)[0] ?? '';
}

export function dependenciesOf(tasks: readonly Pick<Task, 'id' | 'depends_on'>[]): Dependencies {
  return new Map(tasks.map((task) => [task.id, task.depends_on]));
}

export function closedBy(tasks: readonly Task[]): Set<number> {
  return new Set(tasks.flatMap((task) => task.closes ?? []));
}

/** A field that may be written as one text or as a list. */
export function listOf(value: string | readonly string[]): string[] {
  return [value].flat().filter((line) => line.trim() !== '');
}
