// SuperTuxKart's three weights of kart, and the controls that drive one.
import { offsetsOf, type ActionField } from '../layout.js';

export interface KartModel {
  readonly mass: number;
  readonly topSpeed: number;
  /** Acceleration from rest, in m/s². */
  readonly launch: number;
  /** Top speed in reverse, as a share of `topSpeed`. */
  readonly reverseShare: number;
  /** At full lock, at 0, 10 and 25 m/s. */
  readonly turnRadii: readonly [number, number, number];
}

export const KART_MODELS = {
  medium: { mass: 262.5, topSpeed: 23, launch: 7, reverseShare: 0.49, turnRadii: [2.3, 8.6, 17.25] },
  light: { mass: 210, topSpeed: 21.85, launch: 9.3, reverseShare: 0.52, turnRadii: [2, 7.5, 15] },
  heavy: { mass: 350, topSpeed: 24.15, launch: 5, reverseShare: 0.455, turnRadii: [2.6, 9.75, 19.5] },
} as const satisfies Record<string, KartModel>;

export type KartWeight = keyof typeof KART_MODELS;

/** A box: its flat nose sends the puck the way the kart faces, as bots from SuperTuxKart expect. */
export const KART_OUTLINE = { halfWidth: 0.55, halfLength: 0.8 };

export function turnRadius({ turnRadii }: KartModel, speed: number): number {
  return speed < 10
    ? turnRadii[0] + ((turnRadii[1] - turnRadii[0]) * speed) / 10
    : turnRadii[1] + ((turnRadii[2] - turnRadii[1]) * (speed - 10)) / 15;
}

const button = { min: 0, max: 1, discrete: true };

export const KART_ACTION = [
  { name: 'acceleration', about: 'Throttle', min: 0, max: 1 },
  { name: 'steer', about: "Positive turns towards the kart's own +x", min: -1, max: 1 },
  { name: 'brake', about: 'Without throttle: brake, then reverse', ...button },
  { name: 'nitro', about: 'Burn nitro for more speed and power', ...button },
  { name: 'drift', about: 'Skid into a tighter turn; a long skid ends in a boost', ...button },
  { name: 'rescue', about: 'Stop for 2 s, then return to the start', ...button },
  { name: 'fire', about: 'Use the item in hand, where there are items', ...button },
] as const satisfies readonly ActionField[];

export const CONTROL = offsetsOf(KART_ACTION);
