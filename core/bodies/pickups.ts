// Things that lie on the floor for karts to drive over.
import { length2 } from '../math/index.js';
import { POSE_SIZE, type SceneBody, type Shape } from '../scene.js';
import { placeOrSink } from '../scenery.js';
import type { Kart } from './kart.js';

/** In metres from a kart's middle. */
const REACH = 1.8;

export interface Pickup {
  x: number;
  z: number;
  /** Seconds until it is back. It can be taken at 0. */
  away: number;
}

const cube = (side: number, colour: string): Shape => ({
  type: 'box',
  size: [side, side, side],
  position: [0, side / 2, 0],
  colour,
  finish: 'glow',
});

const RIBBON = { type: 'box', position: [0, 0.71, 0], colour: '#ffe066', finish: 'glow' } as const;

export const GIFT_BOX: SceneBody = {
  name: 'gift box',
  shapes: [cube(1.4, '#f08c00'), { ...RIBBON, size: [0.25, 1.42, 1.44] }, { ...RIBBON, size: [1.44, 1.42, 0.25] }],
};

export const HEALTH_KIT: SceneBody = { name: 'health kit', shapes: [cube(1.4, '#2fd158')] };

/** Pickups of one kind. Each comes back to its place a while after it is taken. */
export class Pickups {
  /** Plain data, and all that a snapshot needs. */
  readonly all: readonly Pickup[];

  /** `offer` gives a player what is in one, and returns false if the player has no use for it. */
  constructor(
    places: readonly (readonly [x: number, z: number])[],
    private readonly returnSeconds: number,
    private readonly offer: (player: number) => boolean,
  ) {
    this.all = places.map(([x, z]) => ({ x, z, away: 0 }));
  }

  /** Of two karts within reach, the nearer is offered it. */
  pass(seconds: number, karts: readonly Kart[]): void {
    for (const pickup of this.all) {
      pickup.away = Math.max(0, pickup.away - seconds);
      if (pickup.away > 0) continue;
      let [nearest, least] = [-1, REACH];
      for (let player = 0; player < karts.length; player++) {
        const distance = length2(karts[player].body.x - pickup.x, karts[player].body.z - pickup.z);
        if (distance < least) [nearest, least] = [player, distance];
      }
      if (nearest >= 0 && this.offer(nearest)) pickup.away = this.returnSeconds;
    }
  }

  poses(into: Float32Array, at: number): void {
    this.all.forEach(({ x, z, away }, index) => placeOrSink(into, at + index * POSE_SIZE, x, z, away === 0));
  }
}
