import type { GameEvent } from './arena.js';
import { pack, unpack } from './message-pack.js';

export interface World<Saved = unknown> {
  snapshot(): Saved;
  restore(snapshot: Saved): void;
  dispose(): void;
}

/** A physics world and some plain objects, which others hold on to and so must change in place. */
export abstract class Restorable {
  protected abstract readonly world: World;
  protected abstract plainState(): object[];

  snapshot(): Uint8Array {
    return pack([this.world.snapshot(), ...this.plainState()]);
  }

  /** The world goes first, so that one which refuses the snapshot leaves the rest as it was. */
  restore(snapshot: Uint8Array): void {
    const [world, ...saved] = unpack<unknown[]>(snapshot);
    this.world.restore(world);
    this.plainState().forEach((part, index) => Object.assign(part, saved[index]));
  }

  dispose(): void {
    this.world.dispose();
  }
}

/** What most simulations are. */
export abstract class RestorableGame extends Restorable {
  events: GameEvent[] = [];

  override restore(snapshot: Uint8Array): void {
    super.restore(snapshot);
    this.events.length = 0;
  }
}
