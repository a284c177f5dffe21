// The practice ground: one humanoid with football's physics, and a reference motion for it to follow.
import { JOINT_TARGETS, PROPRIOCEPTION } from '../../../core/bodies/humanoid/proprioception.js';
import { JOINTS } from '../../../core/bodies/humanoid/skeleton.js';
import { layOut, VECTOR, type Field } from '../../../core/layout.js';

/** It changes whenever the body or its physics does. */
export const PRACTICE_ID = 'humanoid-v1';

/** The moments of the reference that the body is shown, in steps from now. */
export const PREVIEW_STEPS = [1, 4, 9, 16];

const labelsOf = (...vectors: string[]): string[] =>
  vectors.flatMap((vector) => VECTOR.labels.map((axis) => vector + axis.toUpperCase()));

/** Vectors are in level axes with z the way that the body faces. Feet are measured from their own root. */
export const PRACTICE_OBSERVATION = [
  ...PROPRIOCEPTION,
  {
    name: 'referenceAngles',
    about: "The reference's joint angles, as far ahead as the motors lag",
    unit: 'rad',
    shape: [JOINTS.length],
    labels: JOINTS.map(({ name }) => name),
  },
  {
    name: 'referenceGap',
    about: "What the body lacks of the reference's present position, velocity and feet",
    unit: 'm, m/s',
    shape: [12],
    labels: labelsOf('position', 'velocity', 'lfoot', 'rfoot'),
  },
  {
    name: 'referenceAhead',
    about: "The reference's coming velocity, its rotation from the body's root, and its feet",
    unit: 'm/s, rad, m',
    shape: [PREVIEW_STEPS.length, 12],
    labels: labelsOf('velocity', 'rotation', 'lfoot', 'rfoot'),
  },
] as const satisfies readonly Field[];

export const PRACTICE_LAYOUTS = {
  arena: PRACTICE_ID,
  observation: layOut(PRACTICE_OBSERVATION),
  action: layOut([JOINT_TARGETS]),
};

/** How many numbers lead an observation, here and in football, that are the body's sense of itself. */
export const PROPRIOCEPTION_SIZE = layOut(PROPRIOCEPTION).size;
