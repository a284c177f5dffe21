import { LATENT_LIMIT, LATENT_SIZE } from '../skills/levels.js';
import { standingPose } from '../../../core/bodies/humanoid/poses.js';
import { JOINTS, POSE } from '../../../core/bodies/humanoid/skeleton.js';
import { layOut, type Field, type Placed } from '../../../core/layout.js';
import { PRACTICE_LAYOUTS, PROPRIOCEPTION_SIZE } from '../rules/layout.js';
import type { Tensor, tf } from '../../../training/engine/index.js';
import { columnsOf, fieldsByName, offsetsIn } from '../../../training/tasks/columns.js';
import type { FeatureSet } from '../../../training/tasks/task.js';
import { mirrorOf, picked, plain } from './columns.js';
import { BALANCING, FOLLOWING } from './joints.js';

/** In radians: what a network's output of 1 adds to a joint's target. */
const CORRECTION = 0.5;
const PULL = 1;
const GENTLE_PULL = 0.6;
/** The share of the way to standing that a joint is pulled by. */
const EASING = 0.2;
/** In metres. Feet that are level within this are not mirrored back and forth. */
const LEVEL = 0.005;

const { observation, action } = PRACTICE_LAYOUTS;
const FIELDS = fieldsByName<Field>(observation);
const [OBSERVATION_MIRROR, ACTION_MIRROR] = [observation, action].map(mirrorOf);
const STANDING = [...standingPose().subarray(POSE.angles)];
const AT_EASE = STANDING.map((angle, joint) => (FOLLOWING.includes(joint) ? 0 : angle));

const jointsIn = ({ offset }: Placed, joints: readonly number[]): number[] => joints.map((joint) => offset + joint);
const wholeFields = (...names: string[]): number[] => names.flatMap((name) => offsetsIn(FIELDS[name]));

/** The columns that a network sees. It learns faster for each that it is spared. */
interface View {
  readonly joints: readonly number[];
  readonly body: readonly number[];
  readonly all: readonly number[];
}

function viewOf(joints: readonly number[], senses: readonly number[]): View {
  const root = wholeFields('height', 'up', 'velocity', 'spin');
  const body = [...jointsIn(FIELDS.jointAngles, joints), ...jointsIn(FIELDS.jointSpeeds, joints), ...root, ...senses];
  const reference = [...jointsIn(FIELDS.referenceAngles, joints), ...wholeFields('referenceGap', 'referenceAhead')];
  return { joints, body, all: [...body, ...reference] };
}

/** The extremities start with the two hands, and the contacts with the feet and toes. */
const EXPERT = viewOf(BALANCING, [
  ...wholeFields('extremities').slice(6),
  ...wholeFields('groundContacts').slice(0, 4),
]);
const WHOLE = viewOf(FOLLOWING, wholeFields('extremities', 'groundContacts'));

/** A reference angle says more as a difference from the joint's own. */
function withGaps(ops: typeof tf, { joints: { length }, body, all }: View, seen: Tensor): Tensor {
  const sizes = [length, body.length - length, length, all.length - body.length - length];
  const [angles, senses, wanted, rest] = ops.split(seen, sizes, 1);
  return ops.concat([angles, senses, ops.sub(wanted, angles), rest], 1);
}

/**
 * For a tracking expert, which decides only corrections to the reference pose. Everything is mirrored to make the
 * reference's higher foot its left, so that it learns each step once and not twice.
 */
const corrections: FeatureSet = (ops) => {
  const { offset, labels } = FIELDS.referenceAhead;
  const heightOf = (observations: Tensor, label: string): Tensor =>
    columnsOf(ops, observations, offset + labels!.indexOf(label));
  function either(observations: Tensor, straight: Tensor, mirrored: Tensor): Tensor {
    const lead = ops.sub(heightOf(observations, 'rfootY'), heightOf(observations, 'lfootY'));
    return ops.add(straight, ops.mul(ops.step(ops.sub(lead, LEVEL)), ops.sub(mirrored, straight)));
  }
  const mirror = (actions: Tensor, observations: Tensor): Tensor =>
    either(observations, actions, picked(ops, actions, ACTION_MIRROR));

  const [straight, mirrored] = [EXPERT.all.map(plain), EXPERT.all.map((column) => OBSERVATION_MIRROR[column])];
  return {
    of: (observations) =>
      withGaps(
        ops,
        EXPERT,
        either(observations, picked(ops, observations, straight), picked(ops, observations, mirrored)),
      ),
    mirror,
    decisions: offsets(ops, BALANCING, CORRECTION, (observations) =>
      mirror(anglesIn(ops, observations, FIELDS.referenceAngles), observations),
    ),
  };
};

/** What a decoder sees and decides, whichever encoder drives it. Having no pose to lean on, it pulls on each joint. */
export const decoderFeatures = (ops: typeof tf): Required<Pick<ReturnType<FeatureSet>, 'body' | 'decisions'>> => ({
  body: {
    size: PROPRIOCEPTION_SIZE,
    of: (proprioception) => picked(ops, proprioception, WHOLE.body.map(plain)),
    latent: { size: LATENT_SIZE, limit: LATENT_LIMIT },
    decoderOf: PRACTICE_LAYOUTS,
  },
  decisions: offsets(ops, FOLLOWING, PULL, (observations) => anglesIn(ops, observations, FIELDS.jointAngles)),
});

/** The body and its reference, for a decoder and the encoder that drives it. */
const motion: FeatureSet = (ops) => ({
  ...decoderFeatures(ops),
  of: (observations) => withGaps(ops, WHOLE, picked(ops, observations, WHOLE.all.map(plain))),
});

/**
 * The body alone, for an expert with no reference. With no decision it eases towards standing, and that softness, with
 * the motors' damping, keeps its movements smooth.
 */
const body: FeatureSet = (ops) => ({
  of: (observations) => picked(ops, observations, WHOLE.body.map(plain)),
  decisions: offsets(ops, FOLLOWING, GENTLE_PULL, (observations) =>
    ops.add(ops.mul(anglesIn(ops, observations, FIELDS.jointAngles), 1 - EASING), ops.mul(STANDING, EASING)),
  ),
});

export const features = { corrections, body, motion };

const anglesIn = (ops: typeof tf, observations: Tensor, { offset }: Placed): Tensor =>
  columnsOf(ops, observations, offset, JOINTS.length);

/** Decisions that are added to some joints of a base pose. Joints that follow no reference stay at ease. */
function offsets(
  ops: typeof tf,
  joints: readonly number[],
  reach: number,
  baseIn: (observations: Tensor) => Tensor,
): NonNullable<ReturnType<FeatureSet>['decisions']> {
  const follows = JOINTS.map(({ index }) => Number(FOLLOWING.includes(index)));
  const base = (observations: Tensor): Tensor => ops.add(ops.mul(baseIn(observations), follows), AT_EASE);
  const spread = JOINTS.map(({ index }) =>
    joints.includes(index) ? plain(joints.indexOf(index)) : { from: 0, sign: 0 },
  );
  const about = "What to add to each joint's base angle";
  return {
    layout: layOut([{ name: 'offsets', about, shape: [joints.length], min: -reach, max: reach }]),
    toActions: (decided, observations) => ops.add(base(observations), picked(ops, decided, spread)),
    fromActions: (actions, observations) => picked(ops, ops.sub(actions, base(observations)), joints.map(plain)),
  };
}
