// What a footballer sees in a drill, whether on the training pitch or in a match.
import type { Layouts } from '../../../agents/onnx/fit.js';
import { JOINT_TARGETS, PROPRIOCEPTION } from '../../../core/bodies/humanoid/proprioception.js';
import { layOut, offsetsOf, PAIR, VECTOR, type Field } from '../../../core/layout.js';
import { DRILLS } from '../rules/drill-names.js';

/** They change whenever the body, the ball or their physics does. */
const DRILL_ID = 'drill-v1';
export const SCRIMMAGE_ID = 'scrimmage-v1';

/** Vectors are in the player's frame, as in football. */
const observationFor = (drills: readonly string[]) =>
  [
    ...PROPRIOCEPTION,
    { name: 'ball', about: 'The ball', unit: 'm', ...VECTOR },
    { name: 'ballVelocity', about: 'Its velocity over the ground', unit: 'm/s', ...VECTOR },
    { name: 'target', about: 'Where the player or the ball should go', unit: 'm', ...PAIR },
    { name: 'targetVelocity', about: 'Its mean velocity over the next few seconds', unit: 'm/s', ...PAIR },
    { name: 'drill', about: '1 for the drill that is asked for', shape: [drills.length], labels: drills },
  ] as const satisfies readonly Field[];

const DRILL_OBSERVATION = observationFor(DRILLS);

export const DRILL_AT = offsetsOf(DRILL_OBSERVATION);

/** Those of a policy with an encoder for each of these drills. */
export const drillLayouts = (drills: readonly string[]): Layouts => ({
  arena: DRILL_ID,
  observation: layOut(observationFor(drills)),
  action: layOut([JOINT_TARGETS]),
});

export const DRILL_LAYOUTS = drillLayouts(DRILLS);

const NEIGHBOUR = ['x', 'z', 'velocityX', 'velocityZ', 'headingX', 'headingZ', 'fallen'];
export const NEIGHBOUR_SIZE = NEIGHBOUR.length;

/** Encoders that have gone on to train in matches also see the pitch and other players. */
export const SCRIMMAGE_OBSERVATION = [
  ...DRILL_OBSERVATION,
  { name: 'goal', about: 'The middle of the goal to attack', unit: 'm', ...PAIR },
  { name: 'ownGoal', about: 'The middle of the goal to defend', unit: 'm', ...PAIR },
  {
    name: 'neighbours',
    about: 'The nearest player, and then the opponent and the team-mate that are nearest the ball',
    unit: 'm, m/s',
    shape: [3, NEIGHBOUR_SIZE],
    labels: NEIGHBOUR,
  },
] as const satisfies readonly Field[];

export const SCRIMMAGE_AT = offsetsOf(SCRIMMAGE_OBSERVATION);

export const SCRIMMAGE_LAYOUTS = { ...DRILL_LAYOUTS, arena: SCRIMMAGE_ID, observation: layOut(SCRIMMAGE_OBSERVATION) };

/** Those of a build of encoders that was made for this arena. */
export const encoderLayouts = (arena: string | undefined): Layouts =>
  arena === SCRIMMAGE_ID ? SCRIMMAGE_LAYOUTS : DRILL_LAYOUTS;
