// What a footballer sees in a drill, whether on the training pitch or in a match.
import type { Layouts } from '../../../agents/onnx/fit.js';
import { JOINT_TARGETS, PROPRIOCEPTION } from '../../../core/bodies/humanoid/proprioception.js';
import { layOut, offsetsOf, PAIR, VECTOR, type Field } from '../../../core/layout.js';
import { BASIC_DRILLS, VARIANTS } from '../rules/drill-names.js';

/** They change whenever the body, the ball or their physics does. */
const DRILL_ID = 'drill-v1';
export const SCRIMMAGE_ID = 'scrimmage-v1';

const NEIGHBOUR = ['x', 'z', 'velocityX', 'velocityZ', 'headingX', 'headingZ', 'fallen'];
export const NEIGHBOUR_SIZE = NEIGHBOUR.length;
const THREE_NEIGHBOURS = { unit: 'm, m/s', shape: [3, NEIGHBOUR_SIZE], labels: NEIGHBOUR };

/** Vectors are in the player's frame, as in football. */
const basicFields = (encoders: readonly string[]) =>
  [
    ...PROPRIOCEPTION,
    { name: 'ball', about: 'The ball', unit: 'm', ...VECTOR },
    { name: 'ballVelocity', about: 'Its velocity over the ground', unit: 'm/s', ...VECTOR },
    { name: 'target', about: 'Where the player or the ball should go', unit: 'm', ...PAIR },
    { name: 'targetVelocity', about: 'Its mean velocity over the next few seconds', unit: 'm/s', ...PAIR },
    { name: 'drill', about: '1 for the drill that is asked for', shape: [encoders.length], labels: encoders },
  ] as const satisfies readonly Field[];

const TIMED_PLACE = { unit: 'm, s', shape: [4], labels: ['x', 'y', 'z', 'seconds'] };

const SKILL_FIELDS = [
  { name: 'variant', about: '1 for the variant of that drill, if any', shape: [VARIANTS.length], labels: VARIANTS },
  { name: 'face', about: 'The way to face, as a unit vector, or zeros', ...PAIR },
  { name: 'passing', about: 'Where and when the ball will pass nearest to the player', ...TIMED_PLACE },
  { name: 'meeting', about: 'Where and when the player could first reach it', ...TIMED_PLACE },
  {
    name: 'others',
    about: 'The two players that are most in the way, and the opponent that is nearest the ball',
    ...THREE_NEIGHBOURS,
  },
] as const satisfies readonly Field[];

export const DRILL_AT = offsetsOf(basicFields(BASIC_DRILLS));
/** These fields end the observation, so their offsets count from the first of them. */
export const SKILL_AT = offsetsOf(SKILL_FIELDS);
export const SKILL_SIZE = layOut(SKILL_FIELDS).size;

/** Those of a policy that tells these drills apart. */
export const drillLayouts = (encoders: readonly string[]): Layouts => ({
  arena: DRILL_ID,
  observation: layOut<Field>([
    ...basicFields(encoders),
    ...SKILL_FIELDS.map((field) => ({ ...field, formerly: 'absent' as const })),
  ]),
  action: layOut([JOINT_TARGETS]),
});

export const DRILL_LAYOUTS = drillLayouts(BASIC_DRILLS);

/** Encoders that have gone on to train in matches also see the pitch and other players. */
export const SCRIMMAGE_OBSERVATION = [
  ...basicFields(BASIC_DRILLS),
  { name: 'goal', about: 'The middle of the goal to attack', unit: 'm', ...PAIR },
  { name: 'ownGoal', about: 'The middle of the goal to defend', unit: 'm', ...PAIR },
  {
    name: 'neighbours',
    about: 'The nearest player, and then the opponent and the team-mate that are nearest the ball',
    ...THREE_NEIGHBOURS,
  },
] as const satisfies readonly Field[];

export const SCRIMMAGE_AT = offsetsOf(SCRIMMAGE_OBSERVATION);

export const SCRIMMAGE_LAYOUTS = { ...DRILL_LAYOUTS, arena: SCRIMMAGE_ID, observation: layOut(SCRIMMAGE_OBSERVATION) };
