import { basicDrillOf, ORDER_CUES } from '../../skills/cues.js';
import { BASIC_DRILLS } from '../../rules/drill-names.js';
import { OBSERVED } from '../../rules/observation.js';
import { layOut, PAIR, type Placed } from '../../../../core/layout.js';
import { tf, type Tensor } from '../../../../training/engine/index.js';
import { alongTheWay, blend, columnsOf, dot, groundOf, squashed } from '../ground.js';
import { sortedBy } from '../../../../training/tasks/columns.js';
import type { FeatureSet } from '../../../../training/tasks/task.js';

/** In metres: the lengths at which gaps are seen, how far from the ball a player can be sent, and how far an aim is. */
const SCALE = { near: 1.5, far: 8, place: 10, aim: 8 };
/** In metres: what a decision of 1 moves an aim by. */
const AIM_RANGE = 12;
/** Among the numbers that describe another player. */
const OTHER = { place: 0, velocity: 3, heading: 5, fallen: 7 };

const DECISIONS = layOut([
  { name: 'drill', about: 'What to do', min: 0, max: BASIC_DRILLS.length - 1, discrete: true },
  { name: 'place', about: 'Where to run, from the ball', ...PAIR, min: -SCALE.place, max: SCALE.place },
  {
    name: 'aim',
    about: 'Where to send the ball, from a point on its way to goal',
    ...PAIR,
    min: -AIM_RANGE,
    max: AIM_RANGE,
  },
]);

/** Its vectors are in the team's frame. */
interface Footballer {
  readonly place: Tensor;
  readonly velocity: Tensor;
  readonly heading: Tensor;
  readonly fallen: Tensor;
}

const pairOf = (observations: Tensor, at: number): Tensor => columnsOf(observations, at, 2);

/** What x and z are multiplied by, to keep the ball on the pitch's +x side. */
const flipOf = (observations: Tensor): Tensor =>
  tf.add(tf.mul(tf.step(tf.neg(columnsOf(observations, OBSERVED.ballPosition, 1))), [-2, 0]), 1);

function footballersIn(observations: Tensor, fields: readonly Placed[]): [Footballer, ...Footballer[][]] {
  const flip = flipOf(observations);
  const [position, heading] = [OBSERVED.position, OBSERVED.heading].map((at) => pairOf(observations, at));
  const unfaced = (seen: Tensor): Tensor => tf.mul(alongTheWay(tf.mul(heading, [-1, 1]), seen), flip);
  const me = {
    place: tf.mul(position, flip),
    velocity: unfaced(groundOf(observations, OBSERVED.velocity)),
    heading: tf.mul(heading, flip),
    fallen: columnsOf(observations, OBSERVED.fallen, 1),
  };
  const other = (at: number): Footballer => ({
    place: tf.add(me.place, unfaced(groundOf(observations, at + OTHER.place))),
    velocity: unfaced(pairOf(observations, at + OTHER.velocity)),
    heading: unfaced(pairOf(observations, at + OTHER.heading)),
    fallen: columnsOf(observations, at + OTHER.fallen, 1),
  });
  const side = ({ offset, shape: [count, size] = [] }: Placed): Footballer[] =>
    Array.from({ length: count }, (_, index) => other(offset + index * size));
  return [me, ...fields.map(side)];
}

const nearestFirst = (described: readonly Tensor[]): Tensor[] => sortedBy(tf, described, (one) => columnsOf(one, 0, 1));

/**
 * The match without the body: each player as it stands to the ball and to a shot, nearest first. The pitch is mirrored to
 * keep the ball on one side. The network decides a drill, a place for `follow` and an aim for the ball.
 */
export const tactics: FeatureSet = (_, { observation, options }) => {
  const goal = [0, Number(options.length) / 2];
  const sides = observation.fields.filter(({ name }) => name === 'teammates' || name === 'opponents');
  const ballIn = (observations: Tensor, at = OBSERVED.ballPosition): Tensor =>
    tf.mul(pairOf(observations, at), flipOf(observations));
  const plainAim = (ball: Tensor): Tensor => tf.add(ball, tf.mul(squashed(tf.sub(goal, ball), SCALE.near), SCALE.aim));
  const follows = (decided: Tensor): Tensor => tf.step(tf.sub(0.5, columnsOf(decided, 0, 1)));

  function of(observations: Tensor): Tensor {
    const [ball, drift] = [ballIn(observations), ballIn(observations, OBSERVED.ballDrift)];
    const [shot, threat] = [goal, [0, -goal[1]]].map((end) => squashed(tf.sub(end, ball), SCALE.near));
    const describe = ({ place, velocity, heading, fallen }: Footballer): Tensor => {
      const gap = tf.sub(place, ball);
      const [near, far] = [squashed(gap, SCALE.near), squashed(gap, SCALE.far)];
      const distance = tf.log(tf.add(dot(gap, gap), 1));
      const bearings = [alongTheWay(shot, near), alongTheWay(shot, far), alongTheWay(threat, far)];
      return tf.concat([distance, place, near, ...bearings, velocity, heading, dot(heading, near), fallen], 1);
    };
    const [me, ...others] = footballersIn(observations, sides);
    const players = [describe(me), ...others.flatMap((side) => nearestFirst(side.map(describe)))];
    return tf.concat([ball, drift, shot, alongTheWay(shot, drift), ...players], 1);
  }

  return {
    of,
    mirror: (orders, observations) =>
      tf.concat([columnsOf(orders, 0, 1), tf.mul(pairOf(orders, 1), flipOf(observations))], 1),
    decisions: {
      layout: DECISIONS,
      toActions(decided, observations) {
        const ball = ballIn(observations);
        const [drill, place, aim] = tf.split(decided, [1, 2, 2], 1);
        return tf.concat([drill, blend(follows(decided), tf.add(plainAim(ball), aim), tf.add(ball, place))], 1);
      },
      fromActions(orders, observations) {
        const ball = ballIn(observations);
        const [given, target] = tf.split(orders, [1, 2], 1);
        // It knows only the basic drills, so a teacher's variant counts as the one that it is like.
        const isEach = tf.step(tf.sub(0.5, tf.abs(tf.sub(given, [...ORDER_CUES.keys()]))));
        const drill = tf.sum(tf.mul(isEach, ORDER_CUES.map(basicDrillOf)), 1, true);
        const aims = tf.mul(tf.step(drill), tf.step(tf.sub(BASIC_DRILLS.indexOf('shoot'), drill)));
        const place = tf.mul(follows(drill), tf.sub(target, ball));
        return tf.concat([drill, place, tf.mul(aims, tf.sub(target, plainAim(ball)))], 1);
      },
    },
  };
};
