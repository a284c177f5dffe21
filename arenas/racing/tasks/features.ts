import type { ActionLayout } from '../../../core/layout.js';
import { GRIP_LIMIT } from '../rules/car-model.js';
import { COURSE, OBSERVED } from '../rules/observation.js';
import type { Tensor } from '../../../training/engine/index.js';
import type { FeatureSet } from '../../../training/tasks/task.js';
import {
  KEPT,
  lengthOf,
  mirrored,
  picker,
  pointsOf,
  squeezed,
  turnsOf,
  type CarMotion,
  type Ops,
  type Reading,
} from './course.js';
import { notesOf } from './notes.js';
import { carsOf } from './other-cars.js';

/** The course points at which the edges are looked at. */
const EDGES = [0, 2, 4, 7, 10, 14, 19, 25];
/** Those at which the course's bearing is looked at, and those for its width and height. */
const BEARINGS = [12, 20, 30, 42];
const SURVEYED = [0, 15, 30];
/** A bend counts for less the further off it is, by this factor for each kept point. */
const FADING = 0.85;
/** In metres: within this an edge is told apart finely, and beyond it coarsely. */
const NEAR_EDGE = 1;
/** A squashed decision never reaches the end of its range, so the pedal's is stretched past full throttle. */
const OVERREACH = [1.1, 1];

type BendReader = (ops: Ops, observations: Tensor, motion: CarMotion, centreTurns: Tensor) => Reading;

/**
 * The share of the grip that each coming stretch of the centre line would take, the room to each edge, two cars ahead
 * and one behind. The course is mirrored so that the coming bend is to the left.
 */
export const roadbook: FeatureSet = (ops, { action }) => driving(ops, action, centreBendsOf);

/**
 * As `roadbook`, but it reads the bends from the straightest path between the edges, which is much nearer to what a car
 * has to do. It adds how the speed suits those bends, and where the cars ahead are against that path.
 */
export const pacenotes: FeatureSet = (ops, { action }) => driving(ops, action, notesOf);

/**
 * The course as a driver reads it: the share of the grip that each stretch would take at the present speed, and how far
 * each edge is from where the car is going. It is mirrored so that the coming bend is to the left, and a network learns
 * each bend once.
 */
const driving = (ops: Ops, action: ActionLayout, bendsOf: BendReader): ReturnType<FeatureSet> => ({
  of(observations) {
    const pick = picker(ops, observations);
    const turns = turnsOf(ops, observations);
    const side = sideOf(ops, turns);
    const [sideways, ahead] = [pick(OBSERVED.velocity), pick(OBSERVED.velocity + 2)];
    const speed = ops.add(lengthOf(ops, sideways, ahead), 1);
    const pace = ops.maximum(speed, COURSE.leastSpeed);
    const drift = ops.div(sideways, pace);
    const bends = bendsOf(ops, observations, { speed, pace, drift }, turns);

    const [left, right] = [OBSERVED.leftLine, OBSERVED.rightLine].map((line) => {
      const [x, z] = pointsOf(ops, observations, line, EDGES);
      return squeezed(ops, ops.sub(x, ops.mul(z, drift)), NEAR_EDGE);
    });
    // In a mirror the edges change places as well as sign.
    const [middle, breadth] = [ops.mul(ops.add(left, right), side), ops.sub(left, right)];
    const heading = pick(OBSERVED.heading);
    const cars = carsOf(ops, observations);
    const [farX, farZ] = pointsOf(ops, observations, OBSERVED.centreLine, BEARINGS);
    const lateral = [
      ops.div(ops.sub(farX, ops.mul(farZ, drift)), lengthOf(ops, farX, farZ)),
      pick(OBSERVED.angularVelocity + 1),
      squeezed(ops, drift, 0.05),
      ops.mul(pick(OBSERVED.angularVelocity + 1), speed),
      squeezed(ops, heading, 0.1),
      ...bends.lateral,
      ...cars.lateral,
    ];
    const level = [
      pick(OBSERVED.velocity + 2, OBSERVED.incline, OBSERVED.slipstream),
      pick(OBSERVED.offCourse, ...SURVEYED.slice(1).map((point) => OBSERVED.centreLine + 3 * point + 1)),
      widthsOf(ops, observations),
      ops.log(speed),
      ops.cos(heading),
      ops.add(middle, breadth),
      ops.sub(middle, breadth),
      ...cars.level,
      ...bends.level,
    ];
    return ops.concat([ops.mul(ops.concat(lateral, 1), side), ...level], 1);
  },
  decisions: {
    layout: action,
    toActions: (decisions) => ops.mul(decisions, OVERREACH),
    fromActions: (actions) => ops.div(actions, OVERREACH),
  },
  mirror: (actions, observations) => mirrored(ops, actions, sideOf(ops, turnsOf(ops, observations))),
});

function centreBendsOf(ops: Ops, _: Tensor, { pace }: CarMotion, turns: Tensor): Reading {
  const spans = KEPT.slice(2).map((point, at) => 2 / ((point - KEPT[at]) * COURSE.seconds * GRIP_LIMIT));
  return { lateral: [squeezed(ops, ops.mul(ops.mul(turns, spans), pace), 0.5)], level: [] };
}

function widthsOf(ops: Ops, observations: Tensor): Tensor {
  const [[leftX, leftZ], [rightX, rightZ]] = [OBSERVED.leftLine, OBSERVED.rightLine].map((line) =>
    pointsOf(ops, observations, line, SURVEYED),
  );
  return lengthOf(ops, ops.sub(leftX, rightX), ops.sub(leftZ, rightZ));
}

/** 1 where the coming bend is to the left, and otherwise -1. */
function sideOf(ops: Ops, turns: Tensor): Tensor {
  const weights = KEPT.slice(2).map((_, at) => [FADING ** at]);
  return ops.sub(1, ops.mul(ops.step(ops.neg(ops.matMul(turns, weights))), 2));
}
