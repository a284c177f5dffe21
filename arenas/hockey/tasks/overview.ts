// Here each tensor has a row for each quantity and a column for each player, since operations are fastest along long rows.
import type { Placed } from '../../../core/layout.js';
import type { Tensor, tf } from '../../../training/engine/index.js';
import { fieldsByName, type Sum } from '../../../training/tasks/columns.js';
import type { FeatureSet } from '../../../training/tasks/task.js';
import { PUCK, RINK } from '../rules/rink.js';
import { driving } from './driving.js';
import { KART_SIZE, mirrorFor, plain, SOFTENING, zOf } from './features.js';

type Ops = typeof tf;
/** One or more vectors. */
type Vectors = Readonly<Record<'x' | 'z', Tensor>>;

const OWN = ['position', 'heading', 'velocity', 'spin', 'wheel', 'nitro', 'skid', 'boost', 'puckPosition', 'puckDrift'];
/** For guessing when the kart meets the puck: the speed that it gains meanwhile, the least at which it closes in, and the most seconds. */
const MEETING = { gain: 4, slowest: 8, latest: 3 };
const FORECAST_SECONDS = [1, 2.5];
/** A puck that is struck head on gains this much of the speed at which the kart closed in. */
const REBOUND = 1.08;
/** In metres: the scale of a miss that matters. */
const NEAR = 2.5;
/** In metres, and more than any distance on the rink. */
const FAR = 1000;

/**
 * What a kart needs to know in a team of any size: its own state, where the puck is going, and three other karts. Those
 * are the team-mate and the opponent nearest to the puck, and the deepest of the other opponents. The rink is mirrored
 * to keep the puck on its +x side. The network decides `pedal` and `steer`, and the kart skids by itself.
 */
export const overview: FeatureSet = (ops, { observation, action }) => {
  const fields = fieldsByName(observation);
  const mirrored = mirrorFor(ops, fields);
  const at = (name: string): number => fields[name].offset;
  const { add, sub, mul, div } = ops;

  function of(observations: Tensor): Tensor {
    const seen = ops.transpose(mirrored(observations, observation, observations));
    const rows = (name: string): Tensor => rowsOf(ops, seen, at(name), fields[name].size);
    const vectors = (...sums: Sum[]): Vectors => ({ x: sumsOf(ops, seen, sums), z: sumsOf(ops, seen, sums.map(zOf)) });
    const field = (name: string): Vectors => ({ x: rowsOf(ops, seen, at(name)), z: rowsOf(ops, seen, at(name) + 1) });
    const { dot, cross, less, length, first } = algebra(ops);
    const [puck, puckVelocity, velocity, goal] = ['puck', 'puckVelocity', 'velocity', 'goal'].map(field);
    const [puckPosition, puckDrift, heading] = ['puckPosition', 'puckDrift', 'heading'].map(field);

    const closing = less(velocity, puckVelocity);
    const distance = length(puck);
    const closingSpeed = div(dot(closing, puck), distance);
    const untilMeeting = div(distance, ops.maximum(add(closingSpeed, MEETING.gain), MEETING.slowest));
    const seconds = ops.minimum(untilMeeting, MEETING.latest);
    const times = add(mul(seconds, column([1, ...FORECAST_SECONDS.map(() => 0)])), column([0, ...FORECAST_SECONDS]));
    const onRink = forecast(ops, puckPosition, puckDrift, times);
    const offset = less(onRink, field('position'));
    const ahead = { x: cross(offset, heading), z: dot(offset, heading) };
    const meeting = first(ahead);
    const struck = { x: puckVelocity.x, z: add(puckVelocity.z, mul(closing.z, REBOUND)) };

    const { karts, counts } = othersIn(ops, seen, fields, puck, goal);
    const toPuck = less(puck, karts.position);
    const fromOwnGoal: Sum = [...plain(at('puck')), [at('ownGoal'), -1]];
    const all = [
      less(goal, meeting),
      ahead,
      struck,
      closing,
      vectors(plain(at('puck')), plain(at('puckVelocity')), plain(at('ownGoal')), fromOwnGoal),
    ];
    const theirs = [karts.position, toPuck, karts.velocity];
    const joined = (some: Vectors[]): Vectors => ({
      x: ops.concat(some.map(({ x }) => x)),
      z: ops.concat(some.map(({ z }) => z)),
    });
    const shot = unitOf(ops, all[0]);
    /** Each vector's direction for the kart, its direction for a shot at goal, and its length. */
    function described(some: Vectors): Tensor[] {
      const unit = unitOf(ops, some);
      return [unit.x, unit.z, cross(unit, shot), dot(unit, shot), ops.log(unit.length)];
    }
    const [way, facing] = [unitOf(ops, toPuck), karts.heading];
    const ofOthers = [
      ...described(joined(theirs)),
      ...[facing.x, facing.z, dot(facing, way), cross(facing, way), dot(karts.velocity, way)],
    ];
    const ofOthersRows = ops.concat(ofOthers);
    const isPresent = ops.tile(karts.isPresent, [ofOthersRows.shape[0] / karts.isPresent.shape[0], 1]);

    const misses = [puck.x, meeting.x, div(cross(puck, closing), length(closing))];
    const toGoals = { x: ops.neg(puckPosition.x), z: sub(column([RINK.halfLength, -RINK.halfLength]), puckPosition.z) };
    const sliding = unitOf(ops, puckDrift);
    const wide = div(cross(toGoals, sliding), RINK.goalHalfWidth);
    const isOnTarget = mul(ops.exp(ops.neg(ops.square(wide))), ops.step(dot(toGoals, sliding)));
    return ops.transpose(
      ops.concat([
        ...OWN.map(rows),
        ops.abs(rows('skid')),
        ops.step(ops.concat([rows('nitro'), rows('boost')])),
        ...[seconds, closingSpeed, onRink.x, onRink.z, isOnTarget],
        ops.tanh(div(ops.concat(misses), NEAR)),
        ...described(joined(all)),
        mul(ofOthersRows, isPresent),
        counts,
      ]),
    );
  }

  return { of, decisions: driving(ops, fields, action) };
};

const column = (values: readonly number[]): number[][] => values.map((value) => [value]);

const rowsOf = (ops: Ops, rows: Tensor, first: number, count = 1): Tensor => ops.slice(rows, [first, 0], [count, -1]);

/** A row for each sum, by one product. */
function sumsOf(ops: Ops, rows: Tensor, sums: readonly Sum[]): Tensor {
  const matrix = sums.map(() => Array<number>(rows.shape[0]).fill(0));
  sums.forEach((sum, index) => sum.forEach(([row, weight]) => (matrix[index][row] += weight)));
  return ops.matMul(matrix, rows);
}

function algebra(ops: Ops) {
  const { add, sub, mul } = ops;
  const dot = (a: Vectors, b: Vectors): Tensor => add(mul(a.x, b.x), mul(a.z, b.z));
  return {
    dot,
    cross: (a: Vectors, b: Vectors): Tensor => sub(mul(a.x, b.z), mul(a.z, b.x)),
    less: (a: Vectors, b: Vectors): Vectors => ({ x: sub(a.x, b.x), z: sub(a.z, b.z) }),
    length: (a: Vectors): Tensor => ops.sqrt(add(dot(a, a), SOFTENING ** 2)),
    first: ({ x, z }: Vectors): Vectors => ({ x: rowsOf(ops, x, 0), z: rowsOf(ops, z, 0) }),
  };
}

function unitOf(ops: Ops, vectors: Vectors): Vectors & { readonly length: Tensor } {
  const length = algebra(ops).length(vectors);
  return { x: ops.div(vectors.x, length), z: ops.div(vectors.z, length), length };
}

/** Where the puck will be after each of `times`, if it meets only the sides and the ends. */
function forecast(ops: Ops, position: Vectors, velocity: Vectors, times: Tensor): Vectors {
  const untilRest = ops.div(algebra(ops).length(velocity), PUCK.slowing);
  const sliding = ops.minimum(times, untilRest);
  const travel = ops.sub(sliding, ops.div(ops.square(sliding), ops.mul(untilRest, 2)));
  function along(axis: 'x' | 'z', boards: number): Tensor {
    const free = ops.add(position[axis], ops.mul(velocity[axis], travel));
    const within = ops.clipByValue(free, PUCK.radius - boards, boards - PUCK.radius);
    return ops.sub(within, ops.mul(ops.sub(free, within), PUCK.restitution));
  }
  return { x: along('x', RINK.halfWidth), z: along('z', RINK.halfLength) };
}

interface Others {
  /** A row for each of the three that matter. One that is absent is all zeros. */
  readonly karts: Record<'position' | 'velocity' | 'heading', Vectors> & { readonly isPresent: Tensor };
  /** Of the team-mates and of the opponents: how many are nearer to the puck than this kart, and how many there are. */
  readonly counts: Tensor;
}

function othersIn(ops: Ops, seen: Tensor, fields: Record<string, Placed>, puck: Vectors, goal: Vectors): Others {
  const { dot, less, length } = algebra(ops);
  // Every place in a full team gets a row, so that the graph is the same whether or not the observation is padded.
  const places = [fields.teammates, fields.opponents].flatMap(({ offset, size, mostRows }, side) =>
    Array.from({ length: mostRows! }, (_, row) => ({
      side,
      at: row * KART_SIZE < size ? offset + row * KART_SIZE : undefined,
    })),
  );
  const parts = Array.from({ length: KART_SIZE }, (_, part) =>
    sumsOf(
      ops,
      seen,
      places.map(({ at }) => (at === undefined ? [] : plain(at + part))),
    ),
  );
  const [position, , heading] = pairsOf(parts);
  const isPresent = ops.step(dot(heading, heading));
  const sides = [0, 1].map((side) => places.map((place) => Number(place.side === side)));
  const [isTeammate, isOpponent] = sides.map((side) => ops.mul(isPresent, column(side)));
  /** 1 for the nearest of those that are eligible. */
  function nearest(isEligible: Tensor, distance: Tensor): Tensor {
    const best = ops.cast(ops.argMax(ops.sub(ops.mul(isEligible, FAR), distance), 0), 'float32');
    return ops.mul(ops.cast(ops.equal(best, column([...places.keys()])), 'float32'), isEligible);
  }
  const fromPuck = length(less(position, puck));
  const [partner, challenger] = [isTeammate, isOpponent].map((isEligible) => nearest(isEligible, fromPuck));
  const keeper = nearest(ops.sub(isOpponent, challenger), length(less(position, goal)));

  const chosen = ops.stack([partner, challenger, keeper]);
  const picked = parts.map((part) => ops.sum(ops.mul(chosen, part), 1));
  const [ofPosition, ofVelocity, ofHeading] = pairsOf(picked);
  const isNearer = ops.mul(isPresent, ops.step(ops.sub(length(puck), fromPuck)));
  return {
    karts: { position: ofPosition, velocity: ofVelocity, heading: ofHeading, isPresent: ops.sum(chosen, 1) },
    counts: ops.concat([ops.matMul(sides, isNearer), ops.matMul(sides, isPresent)]),
  };
}

const pairsOf = (parts: readonly Tensor[]): Vectors[] =>
  parts.flatMap((x, index) => (index % 2 === 0 ? [{ x, z: parts[index + 1] }] : []));
