// Which clips a body can follow on flat, empty ground, and which of those are only ways of getting about.
import { lowestPoint, lowestPointOf } from '../../core/bodies/humanoid/kinematics.js';
import { BODIES } from '../../core/bodies/humanoid/skeleton.js';
import { length2, Vec3 } from '../../core/math/index.js';
import { posesOf, type Clip } from '../clip.js';
import { positionOf, rotationOf, span, travel, type Frames } from '../geometry.js';
import { teleport } from '../oddities.js';
import { bothSides, framesOf } from '../retarget/body.js';

/** In metres: a part this low may bear weight. */
const NEAR_GROUND = 0.06;
/** In metres from the nearest part that may bear weight. No body holds its centre of mass further out for long. */
const MOST_OVERHANG = 0.25;
/** Longer than any leap or lunge. */
const MOST_SECONDS = 1;
/** In m/s. A body that moves faster is not at rest on anything. */
const RESTING_SPEED = 0.3;
/** The pelvis's least and greatest height while getting about. */
const PELVIS_HEIGHTS = [0.66, 1.15];
/** A kicking foot outruns the pelvis by so many m/s, and by this share of the pelvis's own speed. No stride does. */
const KICK = { speed: 4, share: 0.7 };

const MASS = BODIES.reduce((sum, { mass }) => sum + mass, 0);

/** Why no body could follow the clip, if that is so. */
export function whyUntrackable(clip: Clip): string | undefined {
  const frames = posesOf(clip).map(framesOf);
  if (frames.length < 2) return 'It has only one frame.';
  const lasting = (holds: (frame: number) => boolean, trouble: string): string | undefined => {
    for (let frame = 1, first = 1; frame < frames.length; frame++) {
      if (!holds(frame)) first = frame + 1;
      else if (frame - first >= MOST_SECONDS * clip.fps) return `From ${(first / clip.fps).toFixed(1)} s ${trouble}.`;
    }
  };
  const isResting = (at: number): boolean => travel(frames[at - 1], frames[at], 0).length() < RESTING_SPEED / clip.fps;
  return (
    teleport(clip) ??
    lasting((frame) => lowestPoint(frames[frame]) > NEAR_GROUND, 'the body is off the ground, as on stairs') ??
    lasting((frame) => isResting(frame) && overhangs(frames[frame]), 'the body rests on nothing, as on a chair')
  );
}

/** Whether the centre of mass is far from every line between two parts that may bear weight. */
function overhangs(frames: Frames): boolean {
  const centre = BODIES.reduce((sum, { mass, centreOfMass }, body) => {
    const own = new Vec3(...centreOfMass).rotate(rotationOf(frames, body)).add(positionOf(frames, body));
    return sum.add(own, mass / MASS);
  }, new Vec3());
  const supports = [...BODIES.keys()].filter((body) => lowestPointOf(frames, body) < NEAR_GROUND);
  return supports.every((from) =>
    supports.every((to) => {
      const [along, offset] = [span(frames, from, to), positionOf(frames, from).subtract(centre)];
      const share = -(offset.x * along.x + offset.z * along.z) / (length2(along.x, along.z) ** 2 || 1);
      offset.add(along, Math.max(0, Math.min(1, share)));
      return length2(offset.x, offset.z) > MOST_OVERHANG;
    }),
  );
}

function isOnItsFeet(frames: Frames): boolean {
  const { y } = positionOf(frames, 0);
  return y > PELVIS_HEIGHTS[0] && y < PELVIS_HEIGHTS[1];
}

/** The first frame in which a foot kicks, or -1. */
const kickIn = (frames: readonly Frames[], fps: number): number =>
  frames.findIndex((now, frame) => {
    const velocityOf = (body: number): Vec3 => travel(frames[frame - 1] ?? now, now, body).scale(fps);
    const least = KICK.speed + KICK.share * velocityOf(0).length();
    return bothSides('foot').some((foot) => velocityOf(foot).subtract(velocityOf(0)).length() > least);
  });

/** Whether it stays on its feet, and neither jumps nor kicks. */
export function isLocomotion(clip: Clip): boolean {
  const frames = posesOf(clip).map(framesOf);
  return frames.every(isOnItsFeet) && kickIn(frames, clip.fps) < 0;
}

/** In seconds: when a clip that stays on its feet first kicks, if it does. */
export function kickTime(clip: Clip): number | undefined {
  const frames = posesOf(clip).map(framesOf);
  const frame = kickIn(frames, clip.fps);
  return frame >= 0 && frames.every(isOnItsFeet) ? frame / clip.fps : undefined;
}
