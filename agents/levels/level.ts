// A control level lets a bot answer in higher terms than the arena's own actions, which a controller turns into those.
import type { Options, Rules } from '../../core/arena.js';
import type { ActionField } from '../../core/layout.js';
import type { Agent, Layers, Seat } from '../agent.js';

/** Writes the arena's actions for what a bot gave at its level. Each array holds all of a side's players end to end. */
export interface Controller extends Pick<Agent, 'intents' | 'orders'> {
  (observations: Float32Array, given: Float32Array, actions: Float32Array): void | Promise<void>;
}

/** Called for each side of each match, with every layer that the level declares. */
export type CreateController = (seat: Seat, layers: Layers) => Controller | Promise<Controller>;

/**
 * A control level. A bot chooses one by exporting its name as `level`. The arena and the replay see only what its
 * controller gives.
 */
export interface Level {
  /** The fields of one player's action at this level, or nothing if these options rule the level out. */
  action(options: Options, rules: Rules): readonly ActionField[] | undefined;
  /** The steps for which a network's action stands, and which make one step of training. By default, 1. */
  readonly period?: number;
  /** The builds that the controller runs, by the name of the export with which a bot may choose another. */
  readonly layers?: Readonly<Record<string, string>>;
  /** Whether a build that is trained at this level keeps a copy of each layer's policy, and always plays on that. */
  readonly holdsLayers?: boolean;
  /** Absent for a level that only names the arena's own actions. */
  readonly load?: () => CreateController | Promise<CreateController>;
}
