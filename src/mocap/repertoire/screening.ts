// Which clips a body can follow on flat, empty ground, and which of those are only ways of getting about.
import { lowestPoint, lowestPointOf } from '../../arenas/bodies/humanoid/kinematics.js';
import { BODIES } from '../../arenas/bodies/humanoid/skeleton.js';
import { length2 } from '../../arenas/math/scalar.js';
import { Vec3 } from '../../arenas/math/vec3.js';
import { frameCount, framePose, type Clip } from '../clip.js';
import { positionOf, rotationOf, span, type Frames } from '../geometry.js';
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
/** The pelvis's least and greatest height while getting about, and the most that a foot reaches up ahead of it. */
const PELVIS_HEIGHTS = [0.68, 1.15];
const KICK = { height: 0.45, ahead: 0.3 };

const MASS = BODIES.reduce((sum, { mass }) => sum + mass, 0);

const framesIn = (clip: Clip): Frames[] =>
  Array.from({ length: frameCount(clip) }, (_, frame) => framesOf(framePose(clip, frame)));

/** Why no body could follow the clip, if that is so. */
export function whyUntrackable(clip: Clip): string | undefined {
  const frames = framesIn(clip);
  if (frames.length < 2) return 'It has only one frame.';
  const lasting = (holds: (frame: number) => boolean, trouble: string): string | undefined => {
    for (let frame = 1, first = 1; frame < frames.length; frame++) {
      if (!holds(frame)) first = frame + 1;
      else if (frame - first >= MOST_SECONDS * clip.fps) return `From ${(first / clip.fps).toFixed(1)} s ${trouble}.`;
    }
  };
  const isResting = (frame: number): boolean =>
    positionOf(frames[frame], 0)
      .subtract(positionOf(frames[frame - 1], 0))
      .length() <
    RESTING_SPEED / clip.fps;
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

/** Whether it stays on its feet, and neither jumps nor kicks. */
export const isLocomotion = (clip: Clip): boolean =>
  framesIn(clip).every((frames) => {
    const { y } = positionOf(frames, 0);
    const isKicking = (foot: number): boolean =>
      positionOf(frames, foot).y > KICK.height && span(frames, 0, foot).unrotate(rotationOf(frames, 0)).z > KICK.ahead;
    return y > PELVIS_HEIGHTS[0] && y < PELVIS_HEIGHTS[1] && !bothSides('foot').some(isKicking);
  });
