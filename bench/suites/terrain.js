// Spider training with 256 bodies against one body and against its bare physics, and that physics against MuJoCo's.
import assert from 'node:assert/strict';
import which from 'which';
import * as anatomy from '../../dist/arenas/terrain/rules/spider/anatomy.js';
import { Spider } from '../../dist/arenas/terrain/rules/spider/spider.js';
import { deriveSeed, Random } from '../../dist/core/math/random.js';
import { SpatialWorld } from '../../dist/core/physics/spatial-world.js';
import { terrain } from '../../dist/arenas/terrain/rules/arena.js';
import { parseCurriculum } from '../../dist/training/curriculum/parse.js';
import { readSource } from '../../dist/training/curriculum/source.js';
import { VectorEnvironment } from '../../dist/training/environment/vector-environment.js';
import { Rollouts } from '../../dist/training/rollouts/rollouts.js';
import { AXES, element, mujoco, scalarFirst } from '../../test/support/mujoco.js';
import { rates } from '../measure.js';
import { onOneCore, trainingRate } from '../training-rate.js';

const { CONTROL_SECONDS, HINGES, JOINT_RANGE, JOINTS, MOTOR, PARTS, SOLVER } = anatomy;
const { stages } = parseCurriculum(readSource('terrain'));
const [{ policy, task, environments: BODIES, algorithm, options: PLAIN }] = stages;
const { options: ROUGH } = stages.at(-1);
const BATCH = BODIES * algorithm.horizon;
/** An episode lasts 18.75 of them, and its end gives a spider new ground. The crowd warms up for one and is timed for three. */
const ROLLOUTS = { warmUp: 19, alone: 12, crowd: 56 };
/** That of Gymnasium's Ant, which is a body of this kind. */
const USUAL_MUJOCO_STEP = 0.01;

const random = new Random(1);
function drawTargets(into) {
  for (let joint = 0; joint < JOINTS.length; joint++) into[joint] = random.between(-JOINT_RANGE, JOINT_RANGE);
}

/** Control steps of one spider on a plain, under random targets. Nothing is read back. */
function bareRapier() {
  const options = terrain.options.parse({ ...PLAIN, teams: 1 });
  const [{ spider, world }] = terrain.create({ options, seed: 0 }).runners;
  const targets = new Float32Array(JOINTS.length);
  return () => {
    drawTargets(targets);
    spider.driveTo(targets, 0);
    for (let step = 0; step < anatomy.PHYSICS_STEPS; step++) world.step();
    return 1;
  };
}

const listOf = ({ x, y, z, w }) => (w === undefined ? [x, y, z] : scalarFirst([x, y, z, w]));

function mujocoBody(index) {
  const { mass, centreOfMass, inertia, capsules } = PARTS[anatomy.BODIES[index]];
  const hinge = HINGES[index - 1];
  const geoms = capsules.map(({ radius, centre, reach }) => {
    const fromto = [-1, 1].flatMap((end) => ['x', 'y', 'z'].map((axis) => centre[axis] + end * reach[axis]));
    const shape = reach.length() > 0 ? { type: 'capsule', fromto } : { type: 'sphere' };
    return element('geom', { ...shape, size: radius, conaffinity: 0 });
  });
  const place = hinge
    ? { pos: listOf(hinge.parentAnchor), quat: listOf(hinge.parentFrame) }
    : { pos: [0, anatomy.TORSO_HEIGHT, 0] };
  const range = [-JOINT_RANGE, JOINT_RANGE];
  return element('body', place, [
    element('inertial', { mass, pos: listOf(centreOfMass), diaginertia: listOf(inertia) }),
    hinge
      ? element('joint', { name: JOINTS[index - 1], axis: AXES[hinge.axes[0].axis], range, damping: MOTOR.damping })
      : '<freejoint/>',
    ...geoms,
    ...HINGES.flatMap(({ parent }, joint) => (parent === index ? mujocoBody(joint + 1) : [])),
  ]);
}

/** The same spider on a plane, under the same targets. */
function bareMujoco(timestep) {
  const forcerange = [-MOTOR.maxTorque, MOTOR.maxTorque];
  const motors = JOINTS.map((joint) => element('position', { joint, kp: MOTOR.stiffness, forcerange }));
  const plane = element('geom', { type: 'plane', size: [0, 0, 1], zaxis: [0, 1, 0] });
  const model = mujoco.MjModel.from_xml_string(
    element('mujoco', {}, [
      element('compiler', { angle: 'radian' }),
      element('option', { timestep, gravity: [0, -9.81, 0] }),
      element('worldbody', {}, [plane, mujocoBody(0)]),
      element('actuator', {}, motors),
    ]),
  );
  const data = new mujoco.MjData(model);
  const steps = Math.round(CONTROL_SECONDS / timestep);
  return () => {
    drawTargets(data.ctrl);
    for (let step = 0; step < steps; step++) mujoco.mj_step(model, data);
    return 1;
  };
}

/** The last stage's ground. However many bodies there are, an update has as many samples. */
function trainingWith(environments, rollouts) {
  const sizes = { environments, reportEvery: 1, algorithm: { ...algorithm, horizon: BATCH / environments } };
  const samples = { warmUp: ROLLOUTS.warmUp * BATCH, timed: rollouts * BATCH };
  return trainingRate({ task, policy, options: ROUGH, ...sizes }, samples, 1);
}

/** In training's order: each cohort plays the whole rollout in its turn. Equal rewards show that the motion is the same. */
async function replay(cohorts, { columns, rewards }) {
  const actions = columns.sample.map((sample) => sample * Math.fround(JOINT_RANGE));
  let first = 0;
  for (const games of cohorts) {
    for (let row = first; row < BATCH; row += BODIES) {
      await games.step(actions.subarray(row * JOINTS.length, (row + games.rows) * JOINTS.length));
      const isSame = games.rewards.every((reward, at) => reward === rewards[row + at]);
      assert(isSame, 'The replay has strayed from training.');
    }
    first += games.rows;
  }
}

/** From now on, adds to `clock` the time that this thread spends in a method. */
function clockMethod({ prototype }, name, clock) {
  const method = prototype[name];
  prototype[name] = function (...args) {
    const start = performance.now();
    method.apply(this, args);
    clock.physics += performance.now() - start;
  };
}

/** From now on, this thread replays each rollout of a lone worker in worlds of its own, before it is learned from. */
function replayRollouts(clock) {
  const { begin, collect } = Rollouts.prototype;
  let cohorts;
  let count = 0;
  Rollouts.prototype.begin = async function (request, opponents) {
    const seed = deriveSeed(request.seed, 0);
    cohorts = await VectorEnvironment.openCohorts({ ...request, opponents, environments: BODIES, seed });
    return begin.call(this, request, opponents);
  };
  Rollouts.prototype.collect = async function (...order) {
    const rollout = await collect.apply(this, order);
    if (count++ === ROLLOUTS.warmUp) clock.physics = clock.replays = 0;
    const start = performance.now();
    await replay(cohorts, rollout);
    clock.replays += performance.now() - start;
    return rollout;
  };
}

/**
 * Training and its replay take turns, so that a slow spell of the machine falls on both alike. The bare physics is the
 * part of the replay that sets the motors' targets and steps Rapier. Training is all the time outside the replay.
 */
async function trainingAndItsPhysics() {
  const clock = { physics: 0, replays: 0 };
  clockMethod(Spider, 'driveTo', clock);
  clockMethod(SpatialWorld, 'step', clock);
  replayRollouts(clock);
  const samples = ROLLOUTS.crowd * BATCH;
  const milliseconds = (1000 * samples) / (await trainingWith(BODIES, ROLLOUTS.crowd));
  return [milliseconds - clock.replays, clock.physics].map((spent) => (1000 * samples) / spent);
}

async function training() {
  const one = await trainingWith(1, ROLLOUTS.alone);
  const [many, bare] = await trainingAndItsPhysics();
  const row = { name: `PPO with ${BODIES} bodies on rough ground, one core`, value: many, unit: 'samples/s' };
  return [
    { ...row, peer: { name: 'one body', value: one } },
    { ...row, peer: { name: 'their bare physics', value: bare } },
  ];
}

export default async function* () {
  const timesteps = [SOLVER.stepSeconds, USUAL_MUJOCO_STEP];
  const [value, ...theirs] = await rates([bareRapier(), ...timesteps.map(bareMujoco)]);
  for (const [index, timestep] of timesteps.entries()) {
    const peer = { name: `MuJoCo with a step of ${1000 * timestep} ms`, value: theirs[index] };
    yield { name: 'Bare physics of one spider on a plain', value, unit: 'control steps/s', peer };
  }
  if (which.sync('taskset', { nothrow: true })) yield* await onOneCore(training);
  else yield { name: 'PPO', skipped: 'there is no taskset' };
}
