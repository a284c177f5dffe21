import { COURSE, OBSERVED } from '../rules/observation.js';
import type { Tensor } from '../../../training/engine/index.js';
import type { FeatureSet } from '../../../training/tasks/task.js';
import { KEPT, lengthOf, mirrored, picker, squeezed, turnsOf, type CarMotion, type Ops } from './course.js';
import { edgesOf } from './edges.js';
import { demandOf, hasteOf } from './haste.js';
import { LINE_POINTS, lineAhead } from './line-ahead.js';
import { carsOf, crowdingOf, obstaclesOf } from './other-cars.js';

/** The line's points, by their place among those, at which its bend is looked at, and then its offset. */
const BENDS = [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 18, 20, 22];
const WAYPOINTS = [3, 6, 10, 15];
/** The course points at which the height is looked at. */
const HEIGHTS = [10, 25];
/** For the slip angles of a front tyre and a rear one, in 1/rad. */
const SLIP_GAINS = [8, 15];
/** The brake is this many times as strong as the throttle, so a decision is scaled to make exploring even. */
const THROTTLE_GAIN = 3;
/** A bend counts most towards the mirror when it is this many course points ahead. A metre of offset counts as this. */
const MIRROR = { focus: 8, offset: 0.002 };

/**
 * What it takes to drive at the limit among other cars: the racing line ahead and how the speed suits it, the cornering
 * that would take the car to each edge, and the room beside it. It is mirrored so that the coming bend is to the left.
 */
export const racecraft: FeatureSet = (ops, { action }) => ({
  of(observations) {
    const pick = picker(ops, observations);
    const motion = motionOf(ops, observations);
    const { speed, pace, drift } = motion;
    const line = lineAhead(ops, observations, motion);
    const demand = demandOf(ops, line, speed);
    const cars = [carsOf(ops, observations), obstaclesOf(ops, observations, line.offsets, LINE_POINTS, pace)];
    const [heading, spin] = [pick(OBSERVED.heading), pick(OBSERVED.angularVelocity + 1)];
    const lateral = [
      squeezed(ops, picker(ops, demand)(...BENDS), 1),
      ops.sub(picker(ops, line.offsets)(...WAYPOINTS), pick(OBSERVED.offset)),
      ops.tanh(ops.mul(pick(OBSERVED.slipAngles, OBSERVED.slipAngles + 2), SLIP_GAINS)),
      pick(OBSERVED.acceleration, OBSERVED.wheel),
      ops.mul(spin, speed),
      squeezed(ops, drift, 0.05),
      squeezed(ops, heading, 0.5),
      spin,
      ...cars.flatMap((reading) => reading.lateral),
    ];
    const level = [
      pick(OBSERVED.velocity + 2, OBSERVED.acceleration + 2, OBSERVED.incline, OBSERVED.offCourse, OBSERVED.slipstream),
      ops.div(pick(...HEIGHTS.map((point) => OBSERVED.centreLine + 3 * point + 1)), pace),
      ops.log(speed),
      ops.cos(heading),
      hasteOf(ops, observations, line, demand, speed),
      ...cars.flatMap((reading) => reading.level),
    ];
    const sided = [edgesOf(ops, observations, motion), crowdingOf(ops, observations)];
    const [left, right] = [0, 1].map((at) =>
      ops.concat(
        sided.map((sides) => sides[at]),
        1,
      ),
    );
    const side = sideOf(ops, observations);
    // Where `side` is -1, the sum and the difference swap left for right.
    const [sum, difference] = [ops.add(left, right), ops.mul(ops.sub(left, right), side)];
    const handed = [ops.mul(ops.concat(lateral, 1), side), ops.add(sum, difference), ops.sub(sum, difference)];
    return ops.concat([...handed, ...level], 1);
  },
  decisions: {
    layout: action,
    toActions: (decisions) => ops.add(decisions, ops.mul(ops.relu(decisions), [THROTTLE_GAIN - 1, 0])),
    fromActions: (actions) => ops.add(actions, ops.mul(ops.relu(actions), [1 / THROTTLE_GAIN - 1, 0])),
  },
  mirror: (actions, observations) => mirrored(ops, actions, sideOf(ops, observations)),
});

function motionOf(ops: Ops, observations: Tensor): CarMotion {
  const [sideways, ahead] = [0, 2].map((axis) => picker(ops, observations)(OBSERVED.velocity + axis));
  const speed = ops.maximum(lengthOf(ops, sideways, ahead), 1);
  const pace = ops.maximum(speed, COURSE.leastSpeed);
  return { speed, pace, drift: ops.div(sideways, pace) };
}

/**
 * 1 where the coming bend is to the left, and otherwise -1. Each change of side jolts the steering, so the weights are
 * smooth enough to ignore a rough survey, and on a straight the car's own side of the road decides.
 */
function sideOf(ops: Ops, observations: Tensor): Tensor {
  const weights = KEPT.slice(1, -1).map((point) => [(point / MIRROR.focus) * Math.exp(1 - point / MIRROR.focus)]);
  const leaning = ops.mul(picker(ops, observations)(OBSERVED.offset), MIRROR.offset);
  return ops.sub(1, ops.mul(ops.step(ops.sub(leaning, ops.matMul(turnsOf(ops, observations), weights))), 2));
}
