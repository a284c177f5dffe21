import type { Seat } from '../../agents/agent.js';
import type { NewBuild } from '../../agents/onnx/build.js';
import type { Arena, Options, Setup, Simulation } from '../../core/arena.js';
import type { ActionLayout } from '../../core/layout.js';
import type { Random } from '../../core/math/random.js';
import type { Tensor, tf } from '../engine/index.js';
import type { PolicySettings } from '../policy/policy.js';

/** What a player has earned in the step just played. */
export type StepReward<Game> = (game: Game, player: number, team: number) => number;

/** A term that is either earned step by step, or is how much a measure grew in the step. */
export type Reward<Game> = StepReward<Game> | { readonly changeIn: StepReward<Game> };

/** Arranges a new game for an episode. `team` is the side that learns. */
export type Start<Game> = (game: Game, random: Random, team: number) => void;

/** Presents observations to a network in a form that is easier to learn from. It becomes part of the policy's graph. */
export type FeatureSet = (
  ops: typeof tf,
  seat: Seat,
) => {
  /** From `[players, observation size]` to `[players, any size]`. */
  of(observations: Tensor): Tensor;
  /** Where `of` mirrors the game: the same mirror on actions. Twice over, it changes nothing. */
  mirror?(actions: Tensor, observations: Tensor): Tensor;
  /** For a policy with a latent: the first features of `of`, which come from an observation's first `size` numbers. */
  readonly body?: { readonly size: number; of(proprioception: Tensor): Tensor };
  /** For a latent with several encoders: their names. The last features of `of` are 1 for the one in charge. */
  readonly encoders?: readonly string[];
  /** For the encoders' priors: the observations with no trace of the target. */
  blinded?(observations: Tensor): Tensor;
  /** Where the network decides something other than the arena's actions, such as corrections to a known pose. */
  readonly decisions?: {
    readonly layout: ActionLayout;
    toActions(decisions: Tensor, observations: Tensor): Tensor;
    fromActions(actions: Tensor, observations: Tensor): Tensor;
  };
};

/** What a task's own arena is told. A build may hold layers below its policy, which must carry out its side's actions. */
export interface TaskSetup<Given extends Options = Options> extends Setup<Given> {
  readonly sides?: readonly { readonly isOpponent: boolean; readonly build?: string }[];
}

export type Weights = Readonly<Record<string, number>>;

/** What turns a game into something to learn from. It holds no state: whatever an episode must remember is in its game. */
export interface Task<Game extends Simulation = Simulation> {
  readonly about: string;
  /** An ARENA, or an arena of the task's own where a drill needs more than the game has, such as a moving target. */
  readonly arena: string | Arena<Options, Game>;
  /** By default, the arena's own start. */
  readonly starts?: Readonly<Record<string, Start<Game>>>;
  readonly rewards: Readonly<Record<string, Reward<Game>>>;
  readonly features?: Readonly<Record<string, FeatureSet>>;
  /** Of its features' `encoders`, the one that is in charge here. */
  readonly encoder?: string;
  /** When a specialist may teach in place of the teacher. */
  readonly situations?: Readonly<Record<string, (game: Game) => boolean>>;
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
  /** Is shown the game after each step, so that a later start may go back to it. */
  watch?(game: Game, terminated: boolean): void;
  /** Measures an episode. It always gives the same names, with NaN for one that does not apply. */
  metrics(game: Game, team: number): Record<string, number>;
  /** A record of an episode that has ended, for an algorithm that learns the game from it. */
  footage?(game: Game): readonly Float32Array[] | undefined;
  /** The options with which one game holds the players of so many environments, for the spectator to show them all. */
  crowd?(environments: number): Options;
  /**
   * How many environments play a whole rollout before the next start on it. By default, all. Where games hold much
   * memory, a few stay in the processor's cache, which repays the smaller batches of inference.
   */
  readonly cohort?: number;
  /** Where its actions are at a control level: that level, and the layers below it, which each build then holds. */
  stack?(options: Options, from?: string): Pick<NewBuild, 'level' | 'below' | 'models'>;
  /** The options that name a file or a folder, each with a hash of what the task reads there. */
  readonly files?: Readonly<Record<string, (path: string) => string>>;
  /** Why a policy with these settings cannot learn the real game under these options, if it cannot. */
  whyUnfit?(options: Options, policy: PolicySettings): string | undefined;
  /** What a user should know of these options, such as which of their files it leaves out. */
  notes?(options: Options): string[];
}

/** Checks a task against its own kind of game, and then forgets which that is. */
export const defineTask = <Game extends Simulation>(task: Task<Game>): Task => task as unknown as Task;
