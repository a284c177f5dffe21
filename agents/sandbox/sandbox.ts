import type { Limits } from './limits.js';

export interface Belongings {
  /** All of them lie in it. */
  readonly folder: string;
  /** Files, and folders that belong to the bot whole. */
  readonly paths: readonly string[];
  /** Files that a single-file bot names but does not get, from its folder. */
  readonly withheld?: readonly string[];
}

/** All that is needed to start a bot's sandbox on this machine. It is plain data. */
export interface Sandbox extends Belongings {
  readonly bubblewrap: string;
  /** It is older than 0.8, as Ubuntu 22.04's is, and so is not asked to limit scratch space. That is measured instead. */
  readonly isOldBubblewrap: boolean;
  /** The bot's files and its runtime, which it can read at the same paths as outside. */
  readonly visible: readonly string[];
  readonly isHiddenFromNobody: boolean;
  /** The folders and files that show which versions of packages are installed for it. */
  readonly packages: readonly string[];
  readonly searchPath: string;
  readonly pythonUserBase?: string;
  /** By default, a bot's. */
  readonly limits?: Limits;
  /** Makes its whole root scratch space, and not only /tmp. What is `visible` stays read-only. */
  readonly hasScratchRoot?: boolean;
}
