import type { Answer } from './answer';

// An item is an issue or a pull request. Its key is `owner/name#12`, in lower case. Times are epoch milliseconds.

export interface Actor {
  /** Empty for a deleted account. */
  login: string;
  bot: boolean;
}

/** Where an item stands, which is all that a blocker needs. */
export interface Standing {
  /** Differs from the key that was asked for when the item or its repository has moved. */
  key: string;
  kind: 'issue' | 'pull';
  title: string;
  /** `done` is completed or merged. `abandoned` is not planned, or closed unmerged. */
  state: 'open' | 'done' | 'abandoned' | 'duplicate';
  /** The key of the original, where the forge knows it. */
  duplicateOf?: string;
  closedAt?: number;
  /** Whether its repository is. */
  private: boolean;
}

/** An item with its text. */
export interface Statement extends Standing {
  body: string;
  author: Actor;
  /** True when the item itself shows that its author is a maintainer. False leaves it to `isMaintainer`. */
  byMaintainer: boolean;
}

export interface Item extends Statement {
  labels: string[];
  createdAt: number;
  updatedAt: number;
  /** The forge's own dependencies, open and closed. */
  blockedBy: { key: string; private: boolean }[];
  /** How many more of them the token may not see. */
  hiddenBlockers: number;
  /** Of a pull request. */
  headCommit?: string;
}

/** Each list is oldest first. */
export interface History {
  /** Labels with no event, as after an edit by hand, are taken to be the author's. Changes by `apply` need events. */
  labelEvents: { label: string; added: boolean; actor: Actor; at: number; byViewer: boolean }[];
  /** Edits of the body. `body` is the text after the edit, where the forge keeps it. */
  edits: { editor: Actor; at: number; body?: string }[];
  /** The comments by the token's own account, bots and maintainers. No outsider's comment may be among them. */
  comments: { body: string; author: Actor }[];
  /** When each native dependency was added. */
  links: { key: string; at: number }[];
  reopenedAt?: number;
  /** The issues, open or closed, that mention this one: any of them may say "Blocks" of it. */
  mentions: Statement[];
}

/** Also the most that GitHub's search gives. */
export const MAX_ABANDONED = 1000;

export interface Listing {
  repo: string;
  kind: Standing['kind'];
  /** With it, items in any state that were updated then or later. Without it, the open ones. */
  since?: number;
  /**
   * Closed issues in place of the open ones: a page of the latest, then those that were closed without being done.
   * It ends at `MAX_ABANDONED` of them, so that its cost does not follow a tracker's age. Giving others is harmless.
   */
  closed?: boolean;
  /** A page's `next`. It may have been saved by an earlier run. */
  cursor?: string;
  /** How many items the caller expects. A page may hold any number. */
  expected: number;
}

export interface Page {
  items: Item[];
  next?: string;
  /** The forge's own time when it answered. */
  readAt: number;
  /** Set when an item is damaged and was left out. A page that the forge failed to serve is no answer. */
  problem?: string;
}

interface RepositoryFacts {
  /** Changes when another repository takes over the name. */
  id: string;
  private: boolean;
}

export interface Edit {
  comment?: string;
  add: string[];
  remove: string[];
}

export interface CommitStatus {
  state: 'success' | 'pending';
  description: string;
}

/**
 * What unblocking needs of a forge, across all the repositories that a token reads. Callers start hundreds of reads at
 * once: a forge may merge them into one request, or must queue them. A forge leaves out the methods it has no use for.
 */
export interface Tracker {
  repository(repo: string): Promise<Answer<RepositoryFacts>>;
  /** The repositories of a user or an organisation that have issues and are not archived, as `owner/name`. */
  repositoriesOf(owner: string): Promise<Answer<string[]>>;
  /** A text file on the default branch, or `undefined` when there is none. */
  file(repo: string, path: string): Promise<Answer<string | undefined>>;
  list(listing: Listing): Promise<Answer<Page>>;
  standing(key: string): Promise<Answer<Standing>>;
  item(key: string): Promise<Answer<Item>>;
  history(key: string): Promise<Answer<History>>;
  /** Issues in any state whose title may hold this word. Giving others as well is harmless. */
  searchTitles(repo: string, word: string): Promise<Answer<Statement[]>>;
  /** Whether the user has triage rights or more. */
  isMaintainer(repo: string, login: string): Promise<Answer<boolean>>;
  /**
   * Comments, then adds, then removes; creates a missing label. Sent once. After a failure, any part may be done.
   * A forge that sees that another run has just made the same comment takes its own back, and says so.
   */
  apply(key: string, edit: Edit): Promise<{ isRepeat: boolean }>;

  /** Called along with the reads before `apply`, so that `apply` needs none of its own. */
  prepare?(repo: string, labels: readonly string[]): Promise<void>;
  /** Where an item that `standing` found missing was transferred to. */
  movedTo?(key: string): Promise<Answer<string | undefined>>;
  /** What a pull request closes, and the keys that natively depend on the item or on those. */
  affectedBy?(key: string): Promise<Answer<{ closes: Standing[]; dependents: string[] }>>;
  /** What is left of the hourly quota that reads draw on, once known. */
  quota?(): number | undefined;
  statuses?: {
    read(repo: string, commit: string, name: string): Promise<Answer<CommitStatus | undefined>>;
    write(repo: string, commit: string, name: string, status: CommitStatus): Promise<void>;
  };
  /** Where a tracker keeps old closed issues out of its listings. `stamp` stands for the rules that they were read by. */
  shelves?: {
    /** Shelves what it likes but for the `needed` keys. Says in a sentence what it did. */
    put(needed: ReadonlySet<string>, stamp: string): Promise<string | undefined>;
    /** Those that were shelved under another stamp. A thorough look adds changes that a listing is too quick to see. */
    recall(stamp: string, isThorough: boolean): Promise<Pick<Page, 'items' | 'problem'>>;
    /** Starts the thorough look early if an issue has changed since that time, as that may lead to a release. */
    foresee(since: number): Promise<void>;
  };
  /** Starts a workflow on the default branch. */
  dispatch?(repo: string, workflow: string, inputs: Record<string, string>): Promise<void>;
  /** When each of a workflow's latest runs was created. A run does not show its inputs. */
  runTimes?(repo: string, workflow: string): Promise<Answer<number[]>>;
}
