// Most simulations are a physics world and some plain objects, which others hold on to and so must change in place.
import { pack, unpack } from './message-pack.js';

interface Restorable<Saved> {
  snapshot(): Saved;
  restore(snapshot: Saved): void;
}

export const snapshotOf = (world: Restorable<unknown>, parts: readonly object[]): Uint8Array =>
  pack([world.snapshot(), ...parts]);

/** The world goes first, so that one which refuses the snapshot leaves the parts as they were. */
export function restoreFrom<Saved>(snapshot: Uint8Array, world: Restorable<Saved>, parts: readonly object[]): void {
  const [savedWorld, ...saved] = unpack<[Saved, ...object[]]>(snapshot);
  world.restore(savedWorld);
  parts.forEach((part, index) => Object.assign(part, saved[index]));
}
