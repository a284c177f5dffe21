// What a footballer sees in a drill, whether on the training pitch or in a match.
import { JOINT_TARGETS, PROPRIOCEPTION } from '../bodies/humanoid/proprioception.js';
import { layOut, offsetsOf, PAIR, VECTOR, type Field } from '../layout.js';
import { DRILL_ID, DRILLS } from './names.js';

/** Vectors are in the player's frame, as in football. */
export const DRILL_OBSERVATION = [
  ...PROPRIOCEPTION,
  { name: 'ball', about: 'The ball', unit: 'm', ...VECTOR },
  { name: 'ballVelocity', about: 'Its velocity over the ground', unit: 'm/s', ...VECTOR },
  { name: 'target', about: 'Where the player or the ball should go', unit: 'm', ...PAIR },
  { name: 'targetVelocity', about: 'Its mean velocity over the next few seconds', unit: 'm/s', ...PAIR },
  { name: 'drill', about: '1 for the drill that is asked for', shape: [DRILLS.length], labels: DRILLS },
] as const satisfies readonly Field[];

export const DRILL_AT = offsetsOf(DRILL_OBSERVATION);

export const DRILL_LAYOUTS = {
  arena: DRILL_ID,
  observation: layOut(DRILL_OBSERVATION),
  action: layOut([JOINT_TARGETS]),
};
