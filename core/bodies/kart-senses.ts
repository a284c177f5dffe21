// Observations in a kart's frame: +z ahead, and +x where positive steer leads.
import type { Field } from '../layout.js';
import type { Kart } from './kart.js';

interface Thing {
  readonly x: number;
  readonly z: number;
  readonly vx?: number;
  readonly vz?: number;
}

/** Of the numbers that say where something is, and how it moves. */
export const MOTION_LEGEND = {
  x: 'How far it is to the left',
  z: 'How far it is ahead',
  vx: 'Its velocity over the ground, to the left',
  vz: 'The same, ahead',
};

const SIGHTING_LEGEND = { ...MOTION_LEGEND, present: '1 if there is one. Otherwise all are 0.' };
const SIGHTING = Object.keys(SIGHTING_LEGEND);
const SIGHTING_SIZE = SIGHTING.length;

/** A field for something that may not be there, in which case it is all zeros. */
export const sighting = <const Name extends string>(name: Name, what: string): Field & { name: Name } => ({
  name,
  about: `${what}, in the kart's frame`,
  unit: 'm, m/s',
  shape: [SIGHTING_SIZE],
  labels: SIGHTING,
  legend: SIGHTING_LEGEND,
});

export function putSighting(kart: Kart, into: Float32Array, at: number, thing: Thing | undefined): void {
  if (!thing) return void into.fill(0, at, at + SIGHTING_SIZE);
  putSeenBy(kart, into, at, thing.x - kart.body.x, thing.z - kart.body.z);
  putSeenBy(kart, into, at + 2, thing.vx ?? 0, thing.vz ?? 0);
  into[at + 4] = 1;
}

/** Writes a vector of the world as the kart sees it. */
export function putSeenBy({ state }: Kart, into: Float32Array, at: number, x: number, z: number): void {
  into[at] = x * state.forwardZ - z * state.forwardX;
  into[at + 1] = x * state.forwardX + z * state.forwardZ;
}
