// The eight terms of Gran Turismo Sophy's reward (Wurman et al., 2022), and three more. Penalties take weights below 0.
import { Study } from '../bots/study.js';
import { clamp } from '../../../core/math/index.js';
import { CAR } from '../rules/car-model.js';
import { STEP_SECONDS } from '../rules/options.js';
import type { Race } from '../rules/simulation.js';
import type { Reward, StepReward } from '../../../training/tasks/task.js';
import { delayOf } from './delay.js';

type RacingReward = StepReward<Race>;

/** A pass runs from this many metres behind a car to as many ahead. */
const PASSING_RANGE = 20;
/** It starts with the car's middle `margin` metres inside the edge. `speed` is added, or a hairpin would be worth cutting. */
const OFF_COURSE = { margin: 0.2, speed: 20 };
/** A tyre has all but its whole grip by this slip. Any more only scrubs. */
const USEFUL_SLIP = 0.1;
/** Metres from `pursuit`'s line that cost nothing, since a better line may lie there. */
const LEEWAY = 0.7;

/**
 * The way made while on course, as the seconds that a quick lap takes over it, less those that it did take.
 * In metres, a return would mostly tell how straight the road ahead is. This way it tells how well the car is driven.
 */
export const progress: RacingReward = ({ entries, circuit }, player) => {
  const { car, incidents } = entries[player];
  const study = Study.of(circuit);
  return study.timeTo(car.state.station) - study.timeTo(car.state.station - incidents.progress) - STEP_SECONDS;
};

/**
 * The seconds that the car's speed will save it further on. Added to `progress`, it pays for a good exit from a bend at
 * once, and not along the whole of the next straight, where a discount would lose most of it.
 */
export const momentum: Reward<Race> = {
  changeIn({ entries, circuit }, player) {
    const { car } = entries[player];
    return -delayOf(circuit, car.state.station, car.along > 0 ? car.speed : 0);
  },
};

/** Metres from the racing line. Moving over for a bend pays little and late, so a critic alone is slow to find it. */
export const offLine: RacingReward = ({ entries, circuit }, player) => {
  const { station, offset } = entries[player].car.state;
  const study = Study.of(circuit);
  return Math.max(0, Math.abs(offset - study.at(study.line.offsets, station)) - LEEWAY);
};

/** The square of the steering's movement. Without it, a driver saws at the wheel on every straight. */
export const sawing: RacingReward = ({ entries }, player) => entries[player].incidents.steered ** 2;

/** The time off course, by the speed. It fades in as the car goes over the edge, which gives a critic a slope to follow. */
export const offCourse: RacingReward = ({ entries }, player) => {
  const { car, incidents } = entries[player];
  const beyond = Math.max(car.state.offset - car.section.left, -car.state.offset - car.section.right);
  const share = clamp((beyond + OFF_COURSE.margin) / (CAR.halfTrack + OFF_COURSE.margin), 0, 1) ** 2;
  return Math.max(incidents.offCourse, share * car.speed * STEP_SECONDS) + share * OFF_COURSE.speed * STEP_SECONDS;
};

/** Metres driven against a barrier. */
export const wall: RacingReward = ({ entries }, player) => entries[player].incidents.scraped;

/** How far the tyres slide beyond what gives grip, summed over the four. */
export const tyreSlip: RacingReward = ({ entries }, player) => {
  let sum = 0;
  for (const slip of entries[player].car.state.slips) sum += clamp(Math.abs(slip) - USEFUL_SLIP, 0, 1);
  return sum;
};

/** Metres gained on nearby rivals. It is the change in a lead, so what one car earns another pays, and no loop earns. */
export const passing: Reward<Race> = {
  changeIn({ entries }, player, team) {
    const { station } = entries[player].car.state;
    let lead = 0;
    for (const rival of entries) {
      if (rival.team !== team) lead += clamp(station - rival.car.state.station, -PASSING_RANGE, PASSING_RANGE);
    }
    return lead;
  },
};

/** 1 for touching another car, whoever is to blame. */
export const collision: RacingReward = ({ entries }, player) => Number(entries[player].incidents.hitCar);

/** The square of the speed at which it ran into the back of a car. */
export const rearEnd: RacingReward = ({ entries }, player) => entries[player].incidents.rammed ** 2;

/** 1 for a contact that it is to blame for, in a tight bend or the braking for one. */
export const unsporting: RacingReward = ({ entries }, player) => Number(entries[player].incidents.unsporting);
