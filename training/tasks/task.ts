import type { Layers } from '../../agents/agent.js';
import type { NewBuild } from '../../agents/onnx/build.js';
import type { Arena, Options, Setup, Simulation } from '../../core/arena.js';
import type { Random } from '../../core/math/index.js';
import type { FeatureSet } from '../policy/features.js';
import type { PolicySettings } from '../policy/settings.js';

export type { FeatureSet };

/** What a player has earned in the step just played. */
export type StepReward<Game> = (game: Game, player: number, team: number) => number;

/** A term that is either earned step by step, or is how much a measure grew in the step, if `when` then holds. */
export type Reward<Game> =
  StepReward<Game> | { readonly changeIn: StepReward<Game>; readonly when?: (game: Game, player: number) => boolean };

/** Arranges a new game for an episode. `team` is the side that learns. */
export type Start<Game> = (game: Game, random: Random, team: number) => void;

/** What a task's own arena is told. A build may hold layers below its policy, which must carry out its side's actions. */
export interface TaskSetup<Given extends Options = Options> extends Setup<Given> {
  readonly sides?: readonly { readonly isOpponent: boolean; readonly layers?: Layers }[];
}

export type Weights = Readonly<Record<string, number>>;

/** What turns a game into something to learn from. It holds no state: whatever an episode must remember is in its game. */
export interface Task<Game extends Simulation = Simulation>
  extends PolicyPart, EpisodePart<Game>, FilesPart, BatchPart, AlgorithmPart {
  readonly about: string;
  /** An ARENA, or an arena of the task's own where it needs more than the game has, such as a moving target. */
  readonly arena: string | Arena<Options, Game>;
  /** A control level of the arena's game to learn at. The task's functions then find the arena's simulation in `play`. */
  readonly level?: string;
  /** By default, the arena's own start. */
  readonly starts?: Readonly<Record<string, Start<Game>>>;
  /** The reward terms that a stage may weigh, by name. */
  readonly rewards: Readonly<Record<string, Reward<Game>>>;
  /** What holds unless a stage or a caller says otherwise. */
  readonly defaults: {
    readonly rewards: Weights;
    readonly starts?: Weights;
    readonly options?: Options;
    /** The action fields worth learning. The others stay 0. */
    readonly actions?: readonly string[];
  };
  /** True when nothing more can be earned. A game that ends any other way, as by the clock, is truncated. */
  terminated(game: Game, outOfTime: boolean): boolean;
  /** Measures an episode. It always gives the same names, with NaN for one that does not apply. */
  metrics(game: Game, team: number): Record<string, number>;
}

/** For a task that has a say in the policies which learn it. */
export interface PolicyPart {
  readonly features?: Readonly<Record<string, FeatureSet>>;
  /** Of its features' `encoders`, the one that is in charge here. */
  readonly encoder?: string;
  /** A build's level, and the networks that it holds beside its policy. A task at a `level` has those of the level. */
  stack?(options: Options, from?: string): Pick<NewBuild, 'level' | 'below' | 'models'>;
  /** Why a policy with these settings cannot learn the real game under these options, if it cannot. */
  whyUnfit?(options: Options, policy: Pick<PolicySettings, 'features' | 'camera'>): string | undefined;
}

/** For a task that looks at its episodes as they are played. */
export interface EpisodePart<Game> {
  /** Is shown the game after each step, so that a later start may go back to it. */
  watch?(game: Game, terminated: boolean): void;
  /** When a specialist may teach in place of the teacher. */
  readonly situations?: Readonly<Record<string, (game: Game) => boolean>>;
  /** The states of an episode that has ended, to which a stage may fit a dynamics model. */
  trajectory?(game: Game): readonly Float32Array[] | undefined;
}

/** For a task whose options name files. */
export interface FilesPart {
  /** The options that name a file or a folder, each with a hash of what the task reads there. */
  readonly files?: Readonly<Record<string, (path: string) => string>>;
  /** What a user should know of these options, such as which of their files it leaves out. */
  notes?(options: Options): string[];
}

/** For a task whose environments are best played, or shown, in groups. */
export interface BatchPart {
  /** The options with which one game holds the players of so many environments, for the spectator to show them all. */
  crowd?(environments: number): Options;
  /**
   * How many environments play a whole rollout before the next start on it. By default, all. Where games hold much
   * memory, a few stay in the processor's cache, which repays the smaller batches of inference.
   */
  readonly cohort?: number;
}

/** For a task that brings algorithms which serve no other. */
export interface AlgorithmPart {
  /** By name. Each loads what a user's module would export, only when a stage names it. */
  readonly algorithms?: Readonly<Record<string, () => Promise<object>>>;
}

/** Checks a task against its own kind of game, and then forgets which that is. */
export const defineTask = <Game extends Simulation>(task: Task<Game>): Task => task as unknown as Task;
