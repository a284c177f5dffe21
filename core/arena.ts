import type { z } from 'zod';
import type { AssetReader } from './asset.js';
import type { Camera } from './camera/settings.js';
import type { ActionField, Field } from './layout.js';
import type { Staging } from './scenario/staging.js';
import type { Scene } from './scene.js';

/** An arena's options, by name. */
export type Options = Record<string, unknown>;

/** A game. Once released, anything that changes a hash needs a new version in `id`. */
export interface Arena<ArenaOptions extends Options = Options, Game extends Simulation = Simulation> {
  /** A name and a version, as in `hockey-v1`. */
  readonly id: string;
  /** One line. A game's manifest may give it instead. */
  readonly about?: string;
  /** Set where its action is that of one of its game's control levels. */
  readonly level?: string;
  /** The id of the arena that this one stands in for. Bots are told that id, so the same ones play both. */
  readonly imitates?: string;
  /** Where its observation is a picture of that arena: the camera that gives the same there. */
  readonly seenWith?: Camera;
  /** Every option has a default and a description. */
  readonly options: z.ZodObject & z.ZodType<ArenaOptions>;
  /** What a player may choose to play as, such as a kart's weight. The first is the default. */
  readonly loadouts?: readonly string[];
  /** A reader for each option that may be given as the path of a file. Its schema takes an `assetOf` what is read. */
  readonly assets?: Readonly<Record<string, AssetReader>>;
  /** The option that says how many sides there are, if one does. A match sets it to its number of bots. */
  readonly sidesOption?: string;
  /** Stats that this version came to count after its release. A replay from before then verifies without them. */
  readonly addedStats?: readonly string[];
  /** Set by `withScenarios`. */
  readonly staging?: Staging;
  rules(options: ArenaOptions): Rules;
  /** What the spectator and cameras draw, as plain data. */
  scene(setup: Setup<ArenaOptions>): Scene;
  /** A new simulation, from the options and the seed. */
  create(setup: Setup<ArenaOptions>): Game;
}

/** Returns the arena as it is. TypeScript then knows the type of its options from their schema. */
export const defineArena = <ArenaOptions extends Options, Game extends Simulation>(
  arena: Arena<ArenaOptions, Game>,
): Arena<ArenaOptions, Game> => arena;

/** The sides, the clock and the layouts of a match under some options. */
export interface Rules {
  /** Players on each side. Players are numbered side by side: all of the first, then all of the second. */
  readonly teams: readonly number[];
  /** Simulated seconds from one action to the next. */
  readonly stepSeconds: number;
  /** The steps that a match lasts at most. */
  readonly maxSteps: number;
  /** What one player sees, relative to itself and its team, so that a bot plays either side unchanged. */
  readonly observation: readonly Field[];
  readonly action: readonly ActionField[];
}

/** All that a simulation may depend on. */
export interface Setup<ArenaOptions extends Options = Options> {
  readonly options: ArenaOptions;
  readonly seed: number;
  /** One of the arena's loadouts for each player. A missing one is the default. */
  readonly loadouts?: readonly string[];
  /** Set for a replay of format 1, in which hockey and football allow one shot after each touch by anybody. */
  readonly sharedShots?: boolean;
}

/** Something that happened in a step, such as a goal. */
export interface GameEvent {
  readonly type: string;
  readonly team?: number;
  readonly player?: number;
  /** The player that a pass went to. */
  readonly receiver?: number;
}

/** How one player stands in a game that is run in laps. Times are in seconds. */
export interface Timing {
  /** From 1. */
  readonly position: number;
  /** Those that it has completed, and those that it has to. */
  readonly laps: number;
  readonly lapsDue: number;
  /** How far round the present lap it is, from 0 to 1, and for how long it has been on it. */
  readonly lapShare: number;
  readonly lapTime: number;
  /** 0 until it has completed one. */
  readonly lastLap: number;
  /** In m/s. */
  readonly speed: number;
}

/** A flat picture for spectators. Pixels are bytes of red, green and blue, row by row from the top. */
export interface Screen {
  readonly title: string;
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
  /** What it is composed of. The mask has one byte for each pixel: 255 where `moving` covers `still`. */
  readonly layers?: Readonly<Record<'still' | 'moving' | 'mask', Uint8Array>>;
}

/** One game in progress. It reads no clock and no `Math.random`, and allocates nothing in an ordinary step. */
export interface Simulation {
  /** One number for each side; higher is better. */
  readonly score: readonly number[];
  readonly finished: boolean;
  /** What happened in the last step. */
  readonly events: readonly GameEvent[];
  /** Applies every player's action, already clamped, and moves on by `stepSeconds`. */
  step(actions: Float32Array): void | Promise<void>;
  /** Writes every number of one player's observation, starting at `offset`. It changes nothing. */
  observe(player: number, into: Float32Array, offset: number): void;
  /** Writes x, y, z and a quaternion x, y, z, w for each of the scene's bodies. */
  poses(into: Float32Array): void;
  /** One side's totals so far. They add up across matches. */
  stats(team: number): Record<string, number>;
  /** One for each player. With it, the spectator shows laps, positions, a ghost and a speed trace. */
  timing?(): Timing[];
  /** For each player, a word or two that a spectator cannot see for itself, such as what it carries. */
  captions?(): string[] | undefined;
  /** For a game that is only a picture: what spectators are shown in place of its scene. */
  screens?(): Screen[];
  /** For the same kind of game: what a bot's camera sees in place of its scene. */
  through?(camera: Camera): Pick<Simulation, 'observe'>;
  /** A string that tells states apart. */
  hash(): string;
  /** All of its state, including that of its random numbers. */
  snapshot(): Uint8Array;
  /** Takes a snapshot from a simulation of the same setup. What follows repeats to the bit. */
  restore(snapshot: Uint8Array): void;
  /** Frees whatever the garbage collector cannot. */
  dispose(): void;
}
