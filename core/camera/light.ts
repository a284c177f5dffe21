import { deriveSeed, Random, Vec3 } from '../math/index.js';
import type { Colour } from './model.js';

/** The spectator's sun, so that a person and a policy see the same sides lit. */
const TO_SUN = new Vec3(-0.5, 1, -0.55).normalise();
const AMBIENT = 0.6;
const DIRECT = 0.5;
/** How far each goes either way at a variation of 1, as a share. The sun's is of the distance to it. */
const SWING = { sun: 0.8, brightness: 0.4, tint: 0.2, contrast: 0.4 };
/** Keeps the light's random numbers apart from any that a game derives from its seed. */
const STREAM = 0x6c69;

export interface Light {
  readonly toSun: Vec3;
  /** The share of a colour that shows in shade, and what full sun adds. */
  readonly ambient: number;
  readonly direct: number;
  /** Scales red, green and blue everywhere, as an exposure would. */
  readonly tint: Colour;
}

/** The light of one game. With a `variation` of 0 it is the same for every seed. */
export function lightOf(variation: number, seed: number): Light {
  const random = new Random(deriveSeed(seed, STREAM));
  const stray = (swing: number): number => variation * random.between(-swing, swing);
  const toSun = new Vec3(stray(SWING.sun), stray(SWING.sun), stray(SWING.sun)).add(TO_SUN).normalise();
  const shift = DIRECT * stray(SWING.contrast);
  const brightness = 1 + stray(SWING.brightness);
  const tinted = (): number => brightness * (1 + stray(SWING.tint));
  return { toSun, ambient: AMBIENT - shift, direct: DIRECT + shift, tint: [tinted(), tinted(), tinted()] };
}

/** A colour at some strength of this light, as `0xbbggrr`. */
export const lit = (colour: Colour, strength: number, { tint }: Light): number =>
  byte(colour[0] * strength * tint[0]) |
  (byte(colour[1] * strength * tint[1]) << 8) |
  (byte(colour[2] * strength * tint[2]) << 16);

const byte = (value: number): number => (value < 255 ? (value + 0.5) | 0 : 255);
