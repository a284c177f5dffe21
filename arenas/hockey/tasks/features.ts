import type { Layout, Placed } from '../../../core/layout.js';
import type { Tensor, tf } from '../../../training/engine/index.js';
import { columnsOf, fieldsByName, offsetsIn, sortedBy, sumsOf, type Sum } from '../../../training/tasks/columns.js';
import type { FeatureSet } from '../../../training/tasks/task.js';

/** What changes sign when the rink is seen in a mirror. */
const LATERAL = ['x', 'vx', 'headingX', 'spin', 'wheel', 'skid', 'steer'];
/** The can breaks the symmetry, and an episode that ends with a goal teaches nothing about the rest. */
const IGNORED = ['nitroCan', 'score', 'secondsLeft', 'rescue'];
export const KART_SIZE = 6;
const LEAD_SECONDS = 0.6;
/** In m or m/s. It keeps the direction of a vanishing vector from jumping about. */
export const SOFTENING = 0.3;

/**
 * The observation, with the direction and length of the vectors that matter, and the angle of each to a shot at goal.
 * The rink is mirrored to keep the puck on its +x side, and opponents come nearest to the puck first, so that a network
 * learns each situation once and not four times.
 */
export const bearings: FeatureSet = (ops, { observation, action }) => {
  const fields = fieldsByName(observation);
  const vectors = vectorsOf(fields);
  const kept = observation.fields.filter(({ name }) => !IGNORED.includes(name)).flatMap(offsetsIn);
  const mirrored = mirrorFor(ops, fields);

  return {
    of(observations) {
      const seen = nearestFirst(ops, mirrored(observations, observation, observations), fields.opponents, fields.puck);
      const [x, z] = [vectors, vectors.map(zOf)].map((sums) => sumsOf(ops, seen, sums));
      const length = ops.sqrt(ops.add(ops.add(ops.square(x), ops.square(z)), SOFTENING ** 2));
      const [right, ahead] = [ops.div(x, length), ops.div(z, length)];
      const [shotRight, shotAhead] = [columnsOf(ops, right, 0), columnsOf(ops, ahead, 0)];
      const acrossShot = ops.sub(ops.mul(right, shotAhead), ops.mul(ahead, shotRight));
      const alongShot = ops.add(ops.mul(right, shotRight), ops.mul(ahead, shotAhead));
      return ops.concat([sumsOf(ops, seen, kept.map(plain)), right, ahead, ops.log(length), acrossShot, alongShot], 1);
    },
    mirror: (actions, observations) => mirrored(actions, action, observations),
  };
};

/** Mirrors observations or actions wherever the puck is on the -x side. */
export const mirrorFor =
  (ops: typeof tf, { puckPosition }: Readonly<Record<string, Placed>>) =>
  (values: Tensor, layout: Layout, observations: Tensor): Tensor => {
    const isLeft = ops.step(ops.neg(columnsOf(ops, observations, puckPosition.offset)));
    const change = lateralIn(layout).map((isLateral) => (isLateral ? -2 : 0));
    return ops.mul(values, ops.add(ops.matMul(isLeft, [change]), 1));
  };

export const plain = (offset: number): Sum => [[offset, 1]];

/** A vector's z lies one place after its x. */
export const zOf = (x: Sum): Sum => x.map(([offset, weight]) => [offset + 1, weight]);

const kartsIn = (field: Placed): number[] => offsetsIn(field).filter((_, index) => index % KART_SIZE === 0);

const lateralIn = ({ fields }: Layout): boolean[] =>
  fields.flatMap((field) => {
    const { labels = [field.name] } = field;
    return offsetsIn(field).map((_, index) => LATERAL.includes(labels[index % labels.length]));
  });

/** The x of each, in the kart's frame. The first is the shot: from the puck to the goal. */
function vectorsOf(fields: Readonly<Record<string, Placed>>): Sum[] {
  const [puck, puckVelocity, velocity, goal, ownGoal] = ['puck', 'puckVelocity', 'velocity', 'goal', 'ownGoal'].map(
    (name) => fields[name].offset,
  );
  const plus = (first: number, weight: number, second: number): Sum => [...plain(first), [second, weight]];
  const others = [fields.teammates, fields.opponents].flatMap(kartsIn);
  return [
    plus(goal, -1, puck),
    plain(puck),
    plus(puck, LEAD_SECONDS, puckVelocity),
    plain(puckVelocity),
    plus(puckVelocity, -1, velocity),
    plus(puck, -1, ownGoal),
    ...others.flatMap((kart) => [plain(kart), plus(puck, -1, kart)]),
  ];
}

/** Sorts one field's karts by their distance from the puck. */
function nearestFirst(ops: typeof tf, seen: Tensor, field: Placed, puckField: Placed): Tensor {
  const puck = columnsOf(ops, seen, puckField.offset, 2);
  const farness = (kart: Tensor): Tensor => ops.sum(ops.square(ops.sub(columnsOf(ops, kart, 0, 2), puck)), 1, true);
  const karts = kartsIn(field).map((offset) => columnsOf(ops, seen, offset, KART_SIZE));
  const end = field.offset + field.size;
  const rest = end < seen.shape[1]! ? [columnsOf(ops, seen, end, seen.shape[1]! - end)] : [];
  return ops.concat([columnsOf(ops, seen, 0, field.offset), ...sortedBy(ops, karts, farness), ...rest], 1);
}
