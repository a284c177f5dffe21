// Spider training with 256 bodies against one body and against its bare physics, and that physics against MuJoCo's.
import which from 'which';
import * as anatomy from '../../dist/arenas/bodies/spider/anatomy.js';
import { Random } from '../../dist/arenas/math/random.js';
import { terrain } from '../../dist/arenas/terrain/arena.js';
import { parseCurriculum } from '../../dist/training/curriculum/parse.js';
import { readSource } from '../../dist/training/curriculum/source.js';
import { AXES, element, mujoco, scalarFirst } from '../../test/support/mujoco.js';
import { rates } from '../measure.js';
import { onOneCore, trainingRate } from '../training-rate.js';

const { CONTROL_SECONDS, HINGES, JOINT_RANGE, JOINTS, MOTOR, PARTS, SOLVER } = anatomy;
const { stages } = parseCurriculum(readSource('terrain'));
const [{ policy, task, environments: BODIES, algorithm, options: PLAIN }] = stages;
const { options: ROUGH } = stages.at(-1);
const BATCH = BODIES * algorithm.horizon;
/** That of Gymnasium's Ant, which is a body of this kind. */
const USUAL_MUJOCO_STEP = 0.01;

const random = new Random(1);
function drawTargets(into) {
  for (let joint = 0; joint < JOINTS.length; joint++) into[joint] = random.between(-JOINT_RANGE, JOINT_RANGE);
}

/** Control steps under random targets, of which nothing is read back. */
function barePhysics(options, bodies) {
  const setup = { options: terrain.options.parse({ ...options, teams: 1 }) };
  const runners = Array.from({ length: bodies }, (_, seed) => terrain.create({ ...setup, seed }).runners[0]);
  const targets = new Float32Array(JOINTS.length);
  // A whole step brings the boulders into each world.
  for (const runner of runners) runner.step(targets, 0);
  return () => {
    for (const { spider, world } of runners) {
      drawTargets(targets);
      spider.driveTo(targets, 0);
      for (let step = 0; step < anatomy.PHYSICS_STEPS; step++) world.step();
    }
    return bodies;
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

/** The last stage's ground, for an episode's length. However many bodies there are, an update has as many samples. */
function trainingWith(environments) {
  const sizes = { environments, reportEvery: 1, algorithm: { ...algorithm, horizon: BATCH / environments } };
  return trainingRate({ task, policy, options: ROUGH, ...sizes }, { warmUp: 7 * BATCH, timed: 7 * BATCH }, 1);
}

async function training() {
  const [one, many] = [await trainingWith(1), await trainingWith(BODIES)];
  const [bare] = await rates([barePhysics(ROUGH, BODIES)]);
  const row = { name: `PPO with ${BODIES} bodies on rough ground, one core`, value: many, unit: 'samples/s' };
  return [
    { ...row, peer: { name: 'one body', value: one } },
    { ...row, peer: { name: 'their bare physics', value: bare } },
  ];
}

export default async function* () {
  const timesteps = [SOLVER.stepSeconds, USUAL_MUJOCO_STEP];
  const [value, ...theirs] = await rates([barePhysics(PLAIN, 1), ...timesteps.map(bareMujoco)]);
  for (const [index, timestep] of timesteps.entries()) {
    const peer = { name: `MuJoCo with a step of ${1000 * timestep} ms`, value: theirs[index] };
    yield { name: 'Bare physics of one spider on a plain', value, unit: 'control steps/s', peer };
  }
  if (which.sync('taskset', { nothrow: true })) yield* await onOneCore(training);
  else yield { name: 'PPO', skipped: 'there is no taskset' };
}
