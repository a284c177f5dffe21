// A game's manifest. Each part is behind a function, so that nothing loads until it is asked for.
import type { Arena } from '../../core/arena.js';
import type { AgentFactory } from '../agent.js';
import type { CreateAgent } from '../bot.js';
import type { Level } from '../levels/level.js';

export type Lazy<Part> = () => Part | Promise<Part>;

export interface GameVersion {
  readonly load: Lazy<Arena>;
  /** One line for listings, which load no arena. */
  readonly about?: string;
  /** The hash of five seconds of `random` bots with seed 0. A worker must reproduce it before it takes any match. */
  readonly knownMatch?: string;
  /** An earlier version that differs only in its refereeing or its solver, so that builds for either play both. */
  readonly playsAs?: string;
  /** The builds that it keeps in place of a level's `layers` of the same names, since stored results belong to them. */
  readonly layers?: Level['layers'];
}

/**
 * A bot that plays on the match's own thread, and so takes its randomness from the seat's seed. `load` gives what a
 * bot's file exports by default. A `flat` one reads and writes flat arrays, which is faster.
 */
export type GameBot = (
  | { readonly load: Lazy<CreateAgent>; readonly level?: string; readonly flat?: false }
  | { readonly load: Lazy<AgentFactory>; readonly flat: true }
) & {
  /** Goes up whenever its play changes, which keeps its new results apart from the stored ones. */
  readonly revision?: number;
};

/**
 * A game's manifest. Each part is behind a function, which may be `async` and is called only when that part is needed.
 */
export interface Game {
  /** By id, oldest first. Matches use the last. None is ever removed, since stored replays need it. */
  readonly versions: Readonly<Record<string, GameVersion>>;
  /** Beside `idle` and `random`, which every game has. */
  readonly bots?: Readonly<Record<string, GameBot>>;
  readonly levels?: Readonly<Record<string, Level>>;
  /**
   * Each gives a `Task`, whose name is then `GAME/NAME`, or in a user's game `PATH/NAME`. Its `arena` is by default
   * this game.
   */
  readonly tasks?: Readonly<Record<string, Lazy<object>>>;
  /** Where a scenario is the task, the first of these (`GAME` or `GAME/NAME`) that has all the given options plays it. */
  readonly scenarioTasks?: readonly string[];
  /**
   * How `touchline exploit` trains here: keys of a stage, such as `rewards`, `policy` and `steps`. `task` is one of
   * `tasks`, and `algorithm` has settings of PPO. Without it, an exploiter plays whole matches for the score alone.
   */
  readonly exploiter?: Readonly<Record<string, unknown>>;
}

/** Returns the manifest as it is. TypeScript then checks it. */
export const defineGame = (game: Game): Game => game;
