import type { FileChange } from '../../core/write-files';

/** A file or folder that `init` looks after, beside what it would write now. */
export interface Change {
  /** From the top of the repository. */
  path: string;
  /** `outdated` is as an earlier `init` left it. `edited` holds someone's work. */
  state: 'missing' | 'current' | 'outdated' | 'edited';
  /** What makes it current. */
  files: FileChange[];
}
