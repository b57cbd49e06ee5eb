import type { Issue } from '../../core/issue';
import { type Answer, answering, ifVisible, required, unlessMissing } from '../answer';
import type { Issues } from '../issues';
import { openAndLastClosed } from '../listing';
import { CLOSED_WINDOW } from '../pulls';
import { issueOf } from '../rest-shapes';
import { callsIn } from './calls';
import type { GitHubClient } from './client';
import type { Call } from './failure';
import {
  HISTORY_FIELDS,
  type HistoryNode,
  historyOfNode,
  ISSUE_FIELDS,
  type IssueNode,
  issueOfNode,
} from './issues-graph';
import { batchedReads, literal, repositoryField } from './tracker/batch';
import { lookUp } from './tracker/lookup';
import { type Connection, type KeyNode, nodesOf, isByMaintainer as showsMaintainer } from './tracker/nodes';
import { restMethods } from './tracker/rest';

const SUB_ISSUES = 'subIssues(first: 100) { nodes { number repository { nameWithOwner } } }';

export function gitHubIssues(client: GitHubClient, repo: string): Issues {
  const path = `/repos/${repo}/issues`;
  const { reading, writing } = callsIn(repo, 'issues');
  const inBatch = batchedReads(client);
  const maintainers = new Map<string, Promise<Answer<boolean>>>();

  async function isMaintainer(login: string): Promise<Answer<boolean>> {
    if (login === '' || login.endsWith('[bot]')) return { ok: true, value: login !== '' };
    const answer = maintainers.get(login) ?? restMethods(client).isMaintainer(repo, login);
    maintainers.set(login, answer);
    const settled = await answer;
    if (!settled.ok && settled.reason === 'unavailable') maintainers.delete(login);
    return settled;
  }

  /** An association says nothing of a member whose membership is private. A token that may not ask trusts nobody. */
  async function isByMaintainer(node: IssueNode): Promise<boolean> {
    return showsMaintainer(node) || ifVisible(await isMaintainer(issueOfNode(node).author)) === true;
  }

  async function select<T>(call: Call, field: string): Promise<T> {
    const query = `query { ${repositoryField(repo)} { found: ${field} } }`;
    return required(await client.query<{ repository: { found: T } }>(call, query)).repository.found;
  }

  function selectIssue<T>(operation: string, number: number, fields: string): Promise<T> {
    return select(reading(operation, `issue #${number}`), `issue(number: ${number}) { ${fields} }`);
  }

  async function openIssues(filter: string): Promise<Issue[]> {
    const issues: Issue[] = [];
    for (let after = 'null'; ;) {
      const field = `issues(first: 100, after: ${after}, states: OPEN${filter}) { nodes { ${ISSUE_FIELDS} } pageInfo { hasNextPage endCursor } }`;
      const page = await select<Connection<IssueNode> & { pageInfo: { hasNextPage: boolean; endCursor: string } }>(
        reading('issue.list', 'the issues'),
        field,
      );
      issues.push(...nodesOf(page).map(issueOfNode));
      if (!page.pageInfo.hasNextPage) return issues;
      after = literal(page.pageInfo.endCursor);
    }
  }

  return {
    read: (number) => answering(async () => issueOfNode(await selectIssue('issue.read', number, ISSUE_FIELDS))),
    list: () =>
      answering(async () => {
        const open = await openIssues('');
        // REST would fill the page with pull requests. Neither API sorts by closing time, but closing is an update.
        const latest = `first: ${2 * CLOSED_WINDOW}, states: CLOSED, orderBy: { field: UPDATED_AT, direction: DESC }`;
        const closed = await select<Connection<IssueNode>>(
          reading('issue.list', 'the issues'),
          `issues(${latest}) { nodes { ${ISSUE_FIELDS} } }`,
        );
        return openAndLastClosed([...open, ...nodesOf(closed).map(issueOfNode)]);
      }),
    withLabel: (label) => answering(() => openIssues(`, labels: [${literal(label)}]`)),
    history: (number) =>
      answering(async () => {
        const node = await selectIssue<HistoryNode>('issue.history', number, HISTORY_FIELDS);
        return historyOfNode(node, await isByMaintainer(node));
      }),
    subIssues(number) {
      const field = (): string => `issue(number: ${number}) { ${SUB_ISSUES} }`;
      const part = { call: reading('issue.read', `issue #${number}`), repo, weight: 2, field };
      return lookUp(inBatch, part, ({ subIssues }: { subIssues: Connection<KeyNode> }) =>
        nodesOf(subIssues).map(({ repository, number }) => ({ repo: repository.nameWithOwner, number })),
      );
    },
    isMaintainer,
    create: async (issue) =>
      issueOf(
        await client.write(writing('issue.create', 'create an issue'), `POST ${path}`, { ...issue }),
        'completed',
      ),
    async edit(number, change) {
      await client.write(writing('issue.edit', `edit #${number}`), `PATCH ${path}/${number}`, change);
    },
    async comment(number, body) {
      await client.write(writing('issue.comment', `comment on #${number}`), `POST ${path}/${number}/comments`, {
        body,
      });
    },
    async close(number, reason) {
      await client.write(writing('issue.close', `close #${number}`), `PATCH ${path}/${number}`, {
        state: 'closed',
        state_reason: reason,
      });
    },
    async swapLabels(number, { add, remove }) {
      const call = writing('issue.label', `change the labels of #${number}`);
      if (add.length > 0) await client.write(call, `POST ${path}/${number}/labels`, { labels: add });
      for (const name of remove)
        await unlessMissing(client.write(call, `DELETE ${path}/${number}/labels/{name}`, { name }));
    },
  };
}
