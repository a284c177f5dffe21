// The features `skills`: one encoder for every drill, so that running, turning and keeping clear are learned once.
import { tf, type Tensor } from '../../../../training/engine/index.js';
import type { Layouts } from '../../../../agents/onnx/fit.js';
import type { FeatureSet } from '../../../../training/tasks/task.js';
import { VARIANTS } from '../../rules/drill-names.js';
import type { Cues } from '../../skills/cues.js';
import { DRILL_AT, SKILL_AT, SKILL_SIZE } from '../../skills/layout.js';
import { alongTheWay, columnsOf, dot, groundOf, LOUDNESS, SCALE, squashed } from '../ground.js';
import { asContender, faded, neighbourAt, type Neighbour } from '../neighbours.js';
import { steering } from '../steering.js';
import { mirroredFeatures, ofTheDrill, type Bearings } from './footwork.js';

/** In metres: how far off another player is felt, now and as it passes. In seconds: how far ahead that is looked for. */
const OBSTACLE = { now: 4, passing: 1.5, seconds: 1.5 };
/** In seconds: what is this far off is felt half as keenly as what is at hand. */
const [SOON, LATER] = [0.3, 1];

const within = (seconds: Tensor, scale: number): Tensor => tf.div(scale, tf.add(seconds, scale));

function asObstacle({ place, velocity, fallen }: Neighbour, own: Bearings): Tensor {
  const closing = tf.sub(velocity, own.velocity);
  const seconds = tf.clipByValue(tf.div(dot(place, closing), tf.sub(-0.1, dot(closing, closing))), 0, OBSTACLE.seconds);
  const passing = tf.add(place, tf.mul(closing, seconds));
  const nearness = tf.exp(tf.div(dot(place, place), -(OBSTACLE.now ** 2)));
  const danger = tf.mul(nearness, tf.exp(tf.div(dot(passing, passing), -(OBSTACLE.passing ** 2))));
  const motion = [squashed(place, SCALE.near), squashed(velocity, SCALE.velocity)];
  const miss = [squashed(passing, SCALE.atFoot), squashed(place, SCALE.atFeet), within(seconds, LATER), fallen];
  return tf.concat([faded(nearness, motion), faded(danger, miss)], 1);
}

/** Where the ball will pass, where it could be met, and how fast the player must go to be there in time. */
function ofTheFlight(seen: Tensor, at: number, { way, velocity }: Bearings): Tensor[] {
  const [passing, meeting] = [SKILL_AT.passing, SKILL_AT.meeting].map((field) => ({
    place: groundOf(seen, at + field),
    height: tf.minimum(columnsOf(seen, at + field + 1, 1), 2),
    seconds: columnsOf(seen, at + field + 3, 1),
  }));
  const lacking = ({ place, seconds }: typeof passing): Tensor =>
    squashed(tf.sub(tf.div(place, tf.add(seconds, SOON)), velocity), SCALE.velocity);
  return [
    squashed(passing.place, SCALE.atFoot),
    squashed(passing.place, SCALE.near),
    passing.height,
    within(passing.seconds, SOON),
    within(passing.seconds, LATER),
    lacking(passing),
    squashed(meeting.place, SCALE.near),
    squashed(alongTheWay(way, meeting.place), SCALE.near),
    squashed(steering(meeting.place, way).point, SCALE.near),
    within(meeting.seconds, LATER),
    squashed(columnsOf(seen, DRILL_AT.ballVelocity + 1, 1), SCALE.velocity),
  ];
}

export function skillsFor(layouts: Layouts, drills: readonly Cues[]): FeatureSet {
  const at = layouts.observation.size - SKILL_SIZE;
  return mirroredFeatures(layouts.observation, { encoders: ['skills'] }, (seen) => {
    const variant = columnsOf(seen, at + SKILL_AT.variant, VARIANTS.length);
    const { features, chosen, heedsBall, ...bearings } = ofTheDrill(seen, drills, tf.sum(variant, 1, true));
    const [first, second, contender] = [0, 1, 2].map((row) => neighbourAt(seen, at + SKILL_AT.others, row));
    const ball = groundOf(seen, DRILL_AT.ball);
    const ofBall = [...ofTheFlight(seen, at, bearings), asContender(contender, ball, bearings.way)];
    const rest = [columnsOf(seen, at + SKILL_AT.face, 2), asObstacle(first, bearings), asObstacle(second, bearings)];
    return [
      ...features,
      tf.mul(tf.concat(ofBall, 1), tf.mul(heedsBall, LOUDNESS / 2)),
      tf.mul(tf.concat([...rest, chosen, variant], 1), LOUDNESS),
      tf.sum(chosen, 1, true),
    ];
  });
}
