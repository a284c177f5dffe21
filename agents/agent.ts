import type { Options } from '../core/arena.js';
import type { Camera } from '../core/camera/settings.js';
import { layoutThrough } from '../core/camera/fields.js';
import type { ActionLayout, Layout } from '../core/layout.js';
import { InputError } from '../core/errors.js';

/** The most that the observations of one side may hold in one step: 16 MiB. */
const MAX_OBSERVED_NUMBERS = 2 ** 22;

export interface LevelLayout extends ActionLayout {
  /** The steps for which a network's action stands. */
  readonly period: number;
  /** The names under which a bot may give the paths of builds to carry out its actions. */
  readonly layers: readonly string[];
}

/** What a level's controller runs: the path of a build, or the copy of its policy that a build above it holds. */
export type Layer = string | Uint8Array;
export type Layers = Readonly<Record<string, Layer>>;

/** What an agent is told before a match. It is plain data. */
export interface Seat {
  /** The arena's versioned id. */
  readonly arena: string;
  readonly options: Options;
  readonly team: number;
  /** How many players the agent controls. */
  readonly players: number;
  /** Set where bots share the side: the place in it of this one's first player. */
  readonly firstPlayer?: number;
  /** For the agent's own random choices. It differs from the match's seed. */
  readonly seed: number;
  readonly stepSeconds: number;
  readonly observation: Layout;
  readonly action: ActionLayout;
  /** The action layout of each control level that a bot may choose in place of `action`. */
  readonly levels: Readonly<Record<string, LevelLayout>>;
  /** Set where `action` is already that of a level, as in a task at that level. */
  readonly level?: string;
  readonly loadouts: readonly string[];
}

/** What a player is trying to do, and where in the world. */
export type Intent = readonly [label: string, x: number, z: number];

/** What an agent answered at a control level, for each of its players end to end. */
export interface Orders {
  readonly level: string;
  readonly given: Float32Array;
}

/** Whatever plays one side of one match: a script, a network, another process or a remote bot. */
export interface Agent {
  /** One of the seat's loadouts for each player. It is read once `start` has finished. */
  readonly loadout?: readonly string[];
  /** It then gets the observations of `withCamera(seat, camera)`. This too is read once `start` has finished. */
  readonly camera?: Camera;
  /** The level of what `act` writes, if the agent does not carry that out itself. Read after `start`. */
  readonly level?: string;
  /** Those that it brings to carry out its level's actions. Read after `start`. */
  readonly layers?: Layers;
  /** True while a remote bot has no connection. Running out of time then counts as `disconnected`. */
  readonly absent?: boolean;
  /** Set where a person plays, whom a forfeit must not call a bot. */
  readonly isPerson?: boolean;
  start?(): Promise<void>;
  /** Both arrays hold the agent's players end to end. `actions` starts as zeros. */
  act(observations: Float32Array, actions: Float32Array): void | Promise<void>;
  /** For spectators: one for each player, as of the last `act`. */
  intents?(): readonly Intent[] | undefined;
  /** For the replay: those of the last `act`, if the agent carries out a level's actions itself. */
  orders?(): Orders | undefined;
  /** For the replay: a list of the marks that it has drawn and logged since the last call, if any. Nothing in it is trusted. */
  takeMarks?(): unknown;
  /** CPU time used so far, where the agent has a process of its own that can be measured. */
  cpuSeconds?(): number | undefined;
  /** Set where `cpuSeconds` has to run a program, and so should seldom be called. */
  readonly isCpuSlowToRead?: boolean;
  /** The end of what the agent printed. */
  log?(): string;
  /** Called exactly once, also while `start` or `act` is still pending. */
  close?(): void | Promise<void>;
}

/** Makes the agent for one side of one match. */
export type AgentFactory = (seat: Seat) => Agent;

export type Fault = 'crashed' | 'timeout' | 'invalid' | 'disconnected';
/** How a bot's match went: `ok`, or why it forfeited. */
export type Status = 'ok' | Fault;

/** Thrown by an agent that cannot go on. Any other error counts as `crashed`. */
export class Forfeit extends Error {
  override readonly name = 'Forfeit';

  constructor(
    readonly status: Fault,
    message: string,
  ) {
    super(message);
  }
}

/** The same seat, for an agent that observes with this camera. */
export function withCamera<Some extends Pick<Seat, 'observation'> & Partial<Seat>>(seat: Some, camera?: Camera): Some {
  if (!camera) return seat;
  const observation = layoutThrough(camera, seat.observation);
  const { players = 1 } = seat;
  if (players * observation.size > MAX_OBSERVED_NUMBERS) {
    const limit = `One side may observe ${MAX_OBSERVED_NUMBERS} numbers in a step`;
    throw new InputError(`${limit}, and this camera gives ${observation.size} to each of ${players} players.`);
  }
  return { ...seat, observation };
}
