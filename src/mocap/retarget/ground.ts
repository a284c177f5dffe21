// Stands a motion on the ground. The body's feet are not the performer's size and capture floors are never quite level,
// so copied rotations alone leave feet that hover, sink and slide.
import { lowestPointOf } from '../../arenas/bodies/humanoid/kinematics.js';
import { BODIES, POSE } from '../../arenas/bodies/humanoid/skeleton.js';
import { clamp } from '../../arenas/math/scalar.js';
import { Vec3 } from '../../arenas/math/vec3.js';
import { CLIP_FPS } from '../clip.js';
import { positionOf, type Frames } from '../geometry.js';
import { fillGaps, mean, quantile, smooth } from '../series.js';
import { BODY_LIMBS, framesOf, TOES } from './body.js';
import { moveAnkle } from './leg-reach.js';

/** A planted foot is within this many metres of the floor, and slower than this, in m/s, plus a share of the pelvis's. */
const PLANTED_HEIGHT = 0.07;
const PLANTED_SPEED = 0.35;
const PLANTED_SHARE_OF_PELVIS_SPEED = 0.15;
/** A foot hangs almost still for less than this at the top of a hop. */
const MIN_PLANTED_FRAMES = 3;
/** The share of frames whose lowest point is below the floor. */
const FLOOR_QUANTILE = 0.3;
/** A swinging foot is kept off the ground by this many metres for each m/s of its speed, up to a limit. */
const CLEARANCE = 0.008;
const MAX_CLEARANCE = 0.015;
/** In metres. A foot that slides further than this each way is meant to. */
const MAX_HOLD = 0.04;
const SMOOTHING_FRAMES = 3;

const FEET = BODY_LIMBS.legs.map(({ lower }, side) => [lower, TOES[side]]);
const ABOVE_THE_FEET = BODIES.map((_, body) => body).filter((body) => !FEET.flat().includes(body));

interface FootTrack {
  readonly heights: readonly number[];
  readonly speeds: readonly number[];
  readonly planted: readonly boolean[];
  /** How far the lower of its heel and its toes has moved since the frame before. */
  readonly slides: readonly Vec3[];
}

export interface Grounding {
  /** How far each pose was lowered. */
  readonly drops: readonly number[];
  /** The share of frames in which a foot is planted. */
  readonly plantedShare: number;
}

const lowestOf = (frames: Frames, bodies: readonly number[]): number =>
  bodies.reduce((lowest, body) => Math.min(lowest, lowestPointOf(frames, body)), Infinity);

/** Changes the poses so that planted feet are on the ground, and nothing is under it. */
export function standOnGround(poses: readonly Float32Array[]): Grounding {
  const frames = poses.map(framesOf);
  const bodyHeights = frames.map((frame) => lowestOf(frame, ABOVE_THE_FEET));
  const footHeights = FEET.map((foot) => frames.map((frame) => lowestOf(frame, foot)));
  const lowest = bodyHeights.map((height, at) => Math.min(height, footHeights[0][at], footHeights[1][at]));
  const floor = quantile(lowest, FLOOR_QUANTILE);
  const feet = FEET.map((foot, side) => trackFoot(frames, foot, footHeights[side], floor));

  // The higher of two planted feet sets the level, because a leg can always bend but cannot always reach.
  const levels = frames.map((_, at) => {
    const heights = feet.filter(({ planted }) => planted[at]).map((foot) => foot.heights[at]);
    return heights.length > 0 ? Math.min(Math.max(...heights), bodyHeights[at]) : undefined;
  });
  const drops = smooth(fillGaps(levels, floor), SMOOTHING_FRAMES).map((level, at) => Math.min(level, bodyHeights[at]));

  feet.forEach((foot, side) => {
    const [x, y, z] = [holdsOf(foot, 'x'), liftsOf(foot, drops), holdsOf(foot, 'z')];
    poses.forEach((pose, at) => moveAnkle(pose, frames[at], side, new Vec3(x[at], y[at], z[at])));
  });
  poses.forEach((pose, at) => {
    // A joint at its limit, or a knee on the ground, can leave a little of the body under it.
    const moved = framesOf(pose);
    drops[at] = Math.min(drops[at], lowestOf(moved, LEG_BODIES));
    pose[POSE.position + 1] -= drops[at];
  });
  return { drops, plantedShare: levels.filter((level) => level !== undefined).length / poses.length };
}

const LEG_BODIES = BODY_LIMBS.legs.flatMap(({ upper, middle }, side) => [upper, middle, ...FEET[side]]);

function speedsOf(frames: readonly Frames[], body: number): number[] {
  return frames.map((_, at) => {
    const [before, after] = [Math.max(0, at - 1), Math.min(frames.length - 1, at + 1)];
    const distance = positionOf(frames[after], body).subtract(positionOf(frames[before], body)).length();
    return (distance * CLIP_FPS) / Math.max(1, after - before);
  });
}

function trackFoot(frames: readonly Frames[], foot: readonly number[], heights: number[], floor: number): FootTrack {
  const [pelvis, ankle, toes] = [0, ...foot].map((body) => speedsOf(frames, body));
  const speeds = ankle.map((speed, at) => Math.min(speed, toes[at]));
  const still = speeds.map(
    (speed, at) =>
      heights[at] < floor + PLANTED_HEIGHT && speed < PLANTED_SPEED + PLANTED_SHARE_OF_PELVIS_SPEED * pelvis[at],
  );
  const startsSpell = still.map((_, at) => still.slice(at, at + MIN_PLANTED_FRAMES).every(Boolean));
  const planted = still.map((_, at) =>
    startsSpell.slice(Math.max(0, at + 1 - MIN_PLANTED_FRAMES), at + 1).some(Boolean),
  );
  const slides = frames.map((frame, at) => {
    const [heel, toe] = foot.map((body) => positionOf(frame, body));
    const [body, point] = heel.y - toe.y < 0.05 ? [foot[0], heel] : [foot[1], toe];
    return point.subtract(positionOf(frames[Math.max(0, at - 1)], body));
  });
  return { heights, speeds, planted, slides };
}

/** How far to raise an ankle in each frame: to the ground while it is planted, and clear of it as it swings. */
function liftsOf({ heights, speeds, planted }: FootTrack, drops: readonly number[]): number[] {
  const toGround = heights.map((height, at) => drops[at] - height);
  const whilePlanted = toGround.map((lift, at) => (planted[at] ? lift : undefined));
  const clearance = (at: number): number => (planted[at] ? 0 : Math.min(MAX_CLEARANCE, CLEARANCE * speeds[at]));
  const lifts = fillGaps(whilePlanted, 0).map((lift, at) => Math.max(lift, toGround[at] + clearance(at)));
  return smooth(lifts, 1).map((lift, at) => Math.max(lift, toGround[at]));
}

/** How far to move an ankle along x or z in each frame, so that a planted foot stays at its mean place in that step. */
function holdsOf({ planted, slides }: FootTrack, axis: 'x' | 'z'): number[] {
  const holds = planted.map((): number | undefined => undefined);
  for (let start = planted.indexOf(true); start >= 0; ) {
    const slid = [0];
    for (let at = start + 1; planted[at]; at++) slid.push(slid[slid.length - 1] + slides[at][axis]);
    const middle = mean(slid);
    slid.forEach((distance, step) => (holds[start + step] = clamp(middle - distance, -MAX_HOLD, MAX_HOLD)));
    start = planted.indexOf(true, start + slid.length);
  }
  return smooth(fillGaps(holds, 0), 1);
}
