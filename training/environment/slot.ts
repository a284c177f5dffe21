import type { Layers, Seat } from '../../agents/agent.js';
import type { Simulation } from '../../core/arena.js';
import type { CameraObservers } from '../../core/camera/observers.js';

/** A side of one game, and where its actions go. */
export interface Slot {
  readonly seat: Seat;
  readonly firstPlayer: number;
  readonly actions: Float32Array;
  readonly environment: { readonly observers: CameraObservers; readonly game: Simulation };
}

/** What an agent brings to a slot. */
export interface Joined {
  readonly loadout?: readonly string[];
  readonly layers?: Layers;
}

export interface BatchedAgent {
  /** Takes a slot for one episode, before its game exists. */
  join(slot: Slot): Promise<Joined>;
  leave(slot: Slot): Promise<void>;
  /** Writes the actions of every slot. */
  act(): Promise<void>;
}
