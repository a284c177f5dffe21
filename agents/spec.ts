import type { Fingerprint } from './fingerprint.js';
import type { Sandbox } from './sandbox/sandbox.js';
import type { AgentSource } from './sources.js';

/** Bots that share a side, each with its number of players. */
interface Mixed {
  readonly kind: 'mixed';
  readonly parts: readonly AgentSpec[];
  readonly counts: readonly number[];
}

export type AgentSpec = (AgentSource | Mixed) &
  Fingerprint & {
    /** The argument as the user typed it. */
    readonly label: string;
    /** Keeps its results apart from those of any other entrant with the same hash. */
    readonly owner?: string;
    /** Counts the sets of inputs that a results store has seen under this hash, from 0. */
    readonly revision?: number;
    /** Where its host notes the files that it opens. */
    readonly journal?: string;
    /** The files that go to workers. */
    readonly bundled?: readonly string[];
    /** Whoever names it vouches for the files beside it, and it may take those that it names. */
    readonly isSendersOwn?: boolean;
    /** A folder that is all the bot's own. */
    readonly folder?: string;
    /** Set for a remote seat that a person has taken. */
    readonly isPerson?: boolean;
    /** Present if the bot must run in one. */
    readonly sandbox?: Sandbox;
  };
