import { join } from 'node:path';
import { InputError } from '../../core/errors';
import { type Issue, type IssueHistory, sameLabel } from '../../core/issue';
import { oneLine } from '../../core/text';
import { writeAtomically } from '../../core/write-files';
import { answering } from '../answer';
import type { Issues, LabelSwap, NewIssue } from '../issues';
import { openAndLastClosed } from '../listing';
import { readFrontMatter } from './front-matter';
import { commentLines, labelLine, PERSON, splitActivity, UNSNAG, unrecordedChanges } from './issue-activity';
import { linesOf, withValues } from './issue-file';
import { loadIssue, openFolder, rewriteIssue, type StoredIssue, withActivity } from './issue-folder';
import { ISSUES_FOLDER } from './issue-paths';
import { type IssueView, type LocalStore, nextNumber, viewIssues, writeIssues } from './store';

export function toIssue({
  number,
  title,
  body,
  path,
  closeReason,
  labels,
  createdAt,
  closedAt,
  modifiedAt,
}: StoredIssue): Issue {
  const issue = { number, title, body, url: path, labels, author: PERSON, createdAt: createdAt ?? modifiedAt };
  return closeReason
    ? { ...issue, state: 'closed', closeReason, closedAt: closedAt ?? modifiedAt }
    : { ...issue, state: 'open' };
}

/** Whoever can edit the files maintains them. */
export function toHistory(issue: StoredIssue): IssueHistory {
  const { labels, labelChanges: recorded, comments, modifiedAt } = issue;
  const labelChanges = [...recorded, ...unrecordedChanges(labels, recorded, modifiedAt)];
  return { ...toIssue(issue), byMaintainer: true, editedAt: modifiedAt, labelChanges, comments };
}

async function everyIssue(view: IssueView): Promise<StoredIssue[]> {
  const { issues, errors } = await view.scan();
  if (errors.length === 0) return issues;
  const problems = errors.flatMap((error) => (error.problems.length > 0 ? error.problems : error.message));
  throw new InputError(`Some files in ${ISSUES_FOLDER} cannot be read:`, problems);
}

function create(store: LocalStore, { title, body, labels = [] }: NewIssue): Promise<Issue> {
  return writeIssues(store, async (folder) => {
    const number = await nextNumber(store, folder);
    const slug =
      title
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.slice(0, 6) ?? [];
    const name = `${[number, ...slug].join('-').slice(0, 60)}.md`;
    const at = store.now();
    const matter = withValues([], { title: oneLine(title), state: 'open', labels, created: at });
    const labelled = labels.map((label) => labelLine({ label, added: true, by: PERSON, at }));
    const lines = withActivity([...matter, ...linesOf(body.trimEnd()), ''], labelled);
    await writeAtomically(join(store.root, ISSUES_FOLDER, name), lines.join('\n'));
    return toIssue(await loadIssue(await openFolder(store.root), number));
  });
}

function withBody(original: readonly string[], body: string): string[] {
  const lines = withValues(original, {});
  const start = readFrontMatter(lines).fence + 1;
  return withActivity(
    [...lines.slice(0, start), '', ...linesOf(body.trimEnd()), ''],
    splitActivity(lines.slice(start)).lines,
  );
}

function withLabels(lines: string[], { labels }: StoredIssue, swap: LabelSwap, at: string): string[] {
  const added = swap.add.filter((label) => !labels.some((other) => sameLabel(label, other)));
  const removed = labels.filter((label) => swap.remove.some((other) => sameLabel(label, other)));
  const changes = [...added, ...removed].map((label) =>
    labelLine({ label, added: added.includes(label), by: UNSNAG, at }),
  );
  if (changes.length === 0) return lines;
  return withActivity(
    withValues(lines, { labels: [...labels.filter((label) => !removed.includes(label)), ...added] }),
    changes,
  );
}

export function localIssues(store: LocalStore): Issues {
  const reading = <T>(read: (view: IssueView) => Promise<T>) => answering(async () => read(await viewIssues(store)));
  const update = (number: number, edit: (lines: string[], issue: StoredIssue) => string[]): Promise<void> =>
    writeIssues(store, async (folder) => {
      const issue = await loadIssue(folder, number);
      await rewriteIssue(store.root, issue, (lines) => edit(lines, issue));
    });

  return {
    read: (number) => reading(async (view) => toIssue(await view.load(number))),
    list: () => reading(async (view) => openAndLastClosed((await everyIssue(view)).map(toIssue))),
    withLabel: (label) =>
      reading(async (view) => {
        const issues = (await view.scan()).issues.map(toIssue);
        return issues.filter(
          ({ state, labels }) => state === 'open' && labels.some((other) => sameLabel(label, other)),
        );
      }),
    history: (number) => reading(async (view) => toHistory(await view.load(number))),
    subIssues: (number) =>
      reading(async (view) => {
        await view.load(number);
        const children = (await everyIssue(view)).filter(({ parent }) => parent === number);
        return children.map((child) => ({ repo: store.repo, number: child.number }));
      }),
    isMaintainer: async () => ({ ok: true, value: true }),
    create: (issue) => create(store, issue),
    edit: (number, { title, body }) =>
      update(number, (lines, issue) => {
        const titled = withValues(
          lines,
          title === undefined && readFrontMatter(lines).fence >= 0 ? {} : { title: oneLine(title ?? issue.title) },
        );
        return body === undefined ? titled : withBody(titled, body);
      }),
    comment: (number, body) =>
      update(number, (lines) => withActivity(lines, commentLines({ body, author: UNSNAG, at: store.now() }))),
    close: (number, reason) =>
      update(number, (lines) =>
        withValues(lines, { state: reason === 'completed' ? 'closed' : reason.replace('_', ' '), closed: store.now() }),
      ),
    swapLabels: (number, swap) => update(number, (lines, issue) => withLabels(lines, issue, swap, store.now())),
  };
}
