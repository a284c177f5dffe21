import type { Layout, Placed } from '../../../arenas/layout.js';
import type { Tensor, tf } from '../../engine/index.js';
import type { FeatureSet } from '../task.js';

/** A weighted sum of an observation's numbers, as [offset, weight] pairs. As a vector, it has z one place after x. */
type Sum = readonly (readonly [offset: number, weight: number])[];

/** What changes sign when the rink is seen in a mirror. */
const LATERAL = ['x', 'vx', 'headingX', 'spin', 'wheel', 'skid', 'steer'];
/** The can breaks the symmetry, and an episode that ends with a goal teaches nothing about the rest. */
const IGNORED = ['nitroCan', 'score', 'secondsLeft', 'rescue'];
const KART_SIZE = 6;
const LEAD_SECONDS = 0.6;
/** In m or m/s. It keeps the direction of a vanishing vector from jumping about. */
const SOFTENING = 0.3;

/**
 * The observation, with the direction and length of the vectors that matter, and the angle of each to a shot at goal.
 * The rink is mirrored to keep the puck on its +x side, and opponents come nearest to the puck first, so that a network
 * learns each situation once and not four times.
 */
export const bearings: FeatureSet = (ops, { observation, action }) => {
  const fields = Object.fromEntries(observation.fields.map((field) => [field.name, field]));
  const vectors = vectorsOf(fields);
  const kept = observation.fields.filter(({ name }) => !IGNORED.includes(name)).flatMap(offsetsIn);
  const column = (rows: Tensor, index: number): Tensor => ops.slice(rows, [0, index], [-1, 1]);

  function sumsOf(observations: Tensor, sums: readonly Sum[], shift = 0): Tensor {
    const matrix = new Float32Array(observation.size * sums.length);
    sums.forEach((sum, index) => sum.forEach(([at, weight]) => (matrix[(at + shift) * sums.length + index] += weight)));
    return ops.matMul(observations, ops.tensor(matrix, [observation.size, sums.length]));
  }

  function mirrored(values: Tensor, layout: Layout, observations: Tensor): Tensor {
    const isLeft = ops.step(ops.neg(column(observations, fields.puckPosition.offset)));
    const change = lateralIn(layout).map((isLateral) => (isLateral ? -2 : 0));
    return ops.mul(values, ops.add(ops.matMul(isLeft, [change]), 1));
  }

  return {
    of(observations) {
      const seen = nearestFirst(ops, mirrored(observations, observation, observations), fields.opponents, fields.puck);
      const [x, z] = [sumsOf(seen, vectors), sumsOf(seen, vectors, 1)];
      const length = ops.sqrt(ops.add(ops.add(ops.square(x), ops.square(z)), SOFTENING ** 2));
      const [right, ahead] = [ops.div(x, length), ops.div(z, length)];
      const [shotRight, shotAhead] = [column(right, 0), column(ahead, 0)];
      const acrossShot = ops.sub(ops.mul(right, shotAhead), ops.mul(ahead, shotRight));
      const alongShot = ops.add(ops.mul(right, shotRight), ops.mul(ahead, shotAhead));
      const plain = kept.map((offset): Sum => [[offset, 1]]);
      return ops.concat([sumsOf(seen, plain), right, ahead, ops.log(length), acrossShot, alongShot], 1);
    },
    mirror: (actions, observations) => mirrored(actions, action, observations),
  };
};

const offsetsIn = ({ offset, size }: Placed): number[] => Array.from({ length: size }, (_, index) => offset + index);

const kartsIn = (field: Placed): number[] => offsetsIn(field).filter((_, index) => index % KART_SIZE === 0);

const lateralIn = ({ fields }: Layout): boolean[] =>
  fields.flatMap((field) => {
    const { labels = [field.name] } = field;
    return offsetsIn(field).map((_, index) => LATERAL.includes(labels[index % labels.length]));
  });

/** All in the kart's frame. The first is the shot: from the puck to the goal. */
function vectorsOf(fields: Readonly<Record<string, Placed>>): Sum[] {
  const [puck, puckVelocity, velocity, goal, ownGoal] = ['puck', 'puckVelocity', 'velocity', 'goal', 'ownGoal'].map(
    (name) => fields[name].offset,
  );
  const plain = (offset: number): Sum => [[offset, 1]];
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

/** Bubble-sorts the karts of the observation's last field by their distance from the puck. */
function nearestFirst(ops: typeof tf, seen: Tensor, field: Placed, puckField: Placed): Tensor {
  const part = (rows: Tensor, offset: number, size: number): Tensor => ops.slice(rows, [0, offset], [-1, size]);
  const puck = part(seen, puckField.offset, 2);
  const farness = (kart: Tensor): Tensor => ops.sum(ops.square(ops.sub(part(kart, 0, 2), puck)), 1, true);
  const karts = kartsIn(field).map((offset) => part(seen, offset, KART_SIZE));
  for (let end = karts.length - 1; end > 0; end--) {
    for (let index = 0; index < end; index++) {
      const [first, second] = karts.slice(index);
      const swap = ops.mul(ops.step(ops.sub(farness(first), farness(second))), ops.sub(second, first));
      karts.splice(index, 2, ops.add(first, swap), ops.sub(second, swap));
    }
  }
  return ops.concat([part(seen, 0, field.offset), ...karts], 1);
}
