import { JOINT_RANGE, JOINTS, LEGS } from './spider/anatomy.js';
import { offsetsOf, PAIR, VECTOR, type ActionField, type Field } from '../../../core/layout.js';

/** In metres along the given direction: where each foot feels for the ground. */
export const FEELERS = [0, 0.2, 0.45];

const byJoint = { shape: [JOINTS.length], labels: JOINTS };

export const OBSERVATION = [
  { name: 'direction', about: "Where to run, as a unit vector in the torso's frame", ...PAIR },
  { name: 'up', about: "The world's up, in the torso's frame", ...VECTOR },
  { name: 'velocity', about: "The torso's velocity, in its frame", unit: 'm/s', ...VECTOR },
  { name: 'spin', about: "The torso's spin, in its frame", unit: 'rad/s', ...VECTOR },
  { name: 'angles', about: "Each joint's angle", unit: 'rad', ...byJoint },
  { name: 'speeds', about: "Each joint's speed", unit: 'rad/s', ...byJoint },
  {
    name: 'clearance',
    about: `Each foot's height over the ground that is ${FEELERS.join(', ')} m from it in the given direction`,
    unit: 'm',
    shape: [FEELERS.length, LEGS.length],
    labels: LEGS,
  },
] as const satisfies readonly Field[];

export const OBSERVED = offsetsOf(OBSERVATION);

export const ACTION = [
  {
    name: 'joints',
    about: "The angle that each joint's motor pulls towards",
    unit: 'rad',
    min: -JOINT_RANGE,
    max: JOINT_RANGE,
    ...byJoint,
  },
] as const satisfies readonly ActionField[];
