// Motion matching: of all short pieces of some clips, the one that best carries on from a pose at a wanted pace.
import { asFaced, headingOf } from '../../core/bodies/humanoid/heading.js';
import { bodyIndex } from '../../core/bodies/humanoid/skeleton.js';
import { Vec3, wrapAngle } from '../../core/math/index.js';
import { CLIP_FPS, posesOf, type Clip } from '../clip.js';
import { positionOf, travel, type Frames } from '../geometry.js';
import { bothSides, framesOf } from '../retarget/body.js';
import type { Gait } from './shuffle.js';

/** In frames: how far one piece starts after the one before, and for how long it fades in over that one. */
export const ADVANCE = 9;
export const BLEND = 6;

/** The difference in each feature that costs as much as any other: in m, m/s and rad/s. */
const SCALE = { place: 0.07, footVelocity: 1, velocity: 0.3, pace: 0.2, turn: 0.9 };
const FEET = bothSides('foot');
const PLACED = [...FEET, bodyIndex('head')];
const PACE_SIZE = 3;
/** Some bodies' positions, and the velocities of the feet and the root. */
const STANCE_SIZE = 3 * (PLACED.length + FEET.length + 1);
const KEY_SIZE = PACE_SIZE + STANCE_SIZE;

export interface Piece {
  readonly clip: Clip;
  readonly frame: number;
  /** How it moves once it has faded in. */
  readonly pace: Gait;
  /** The scaled features of its pose in the middle of fading in, and of fading out. */
  readonly entry: readonly number[];
  readonly exit: readonly number[];
}

export class Matcher {
  private readonly keys: Float32Array;

  constructor(readonly pieces: readonly Piece[]) {
    this.keys = new Float32Array(this.pieces.length * KEY_SIZE);
    this.pieces.forEach(({ pace, entry }, index) => this.keys.set(keyOf(pace, entry), index * KEY_SIZE));
  }

  after({ exit }: Piece, pace: Gait): Piece {
    const { keys, pieces } = this;
    const wanted = Float32Array.from(keyOf(pace, exit));
    let best = 0;
    let least = Infinity;
    for (let index = 0; index < pieces.length; index++) {
      let cost = 0;
      for (let i = 0; i < KEY_SIZE && cost < least; i++) cost += (keys[index * KEY_SIZE + i] - wanted[i]) ** 2;
      if (cost < least) [best, least] = [index, cost];
    }
    return pieces[best];
  }
}

/** The pace comes first, since it rules out most pieces at once. */
const keyOf = ({ left, ahead, turn }: Gait, stance: readonly number[]): number[] => [
  left / SCALE.pace,
  ahead / SCALE.pace,
  turn / SCALE.turn,
  ...stance,
];

/** The clip is at `CLIP_FPS`. */
export function piecesOf(clip: Clip): Piece[] {
  const frames = posesOf(clip).map(framesOf);
  const stances = frames.map((now, frame) => stanceOf(frames[frame - 1] ?? now, now, frames[frame + 1] ?? now));
  return frames.slice(ADVANCE + BLEND).map((end, frame) => ({
    clip,
    frame,
    pace: paceBetween(frames[frame + BLEND], end),
    entry: stances[frame + BLEND / 2],
    exit: stances[frame + ADVANCE + BLEND / 2],
  }));
}

function seenFrom(frames: Frames, vector: Vec3, scale: number): number[] {
  const { x, y, z } = asFaced(vector, headingOf(frames, new Vec3()), new Vec3());
  return [x, y, z].map((value) => value / scale);
}

function stanceOf(before: Frames, now: Frames, after: Frames): number[] {
  const velocityOf = (body: number): Vec3 => travel(before, after, body).scale(CLIP_FPS / 2);
  const ground = new Vec3(now[0], 0, now[2]);
  return [
    ...PLACED.flatMap((body) => seenFrom(now, positionOf(now, body).subtract(ground), SCALE.place)),
    ...FEET.flatMap((foot) => seenFrom(now, velocityOf(foot), SCALE.footVelocity)),
    ...seenFrom(now, velocityOf(0), SCALE.velocity),
  ];
}

function paceBetween(from: Frames, to: Frames): Gait {
  const seconds = ADVANCE / CLIP_FPS;
  const moved = travel(from, to, 0);
  const [[leftFrom, , aheadFrom], [leftTo, , aheadTo]] = [from, to].map((frames) => seenFrom(frames, moved, seconds));
  const [first, last] = [from, to].map((frames) => headingOf(frames, new Vec3()));
  const turned = wrapAngle(Math.atan2(last.x, last.z) - Math.atan2(first.x, first.z));
  return { left: (leftFrom + leftTo) / 2, ahead: (aheadFrom + aheadTo) / 2, turn: turned / seconds };
}
