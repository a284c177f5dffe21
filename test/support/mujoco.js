// The same humanoid in MuJoCo: the reference for kinematics in the tests, and for speed in the benchmarks.
import loadMujoco from '@mujoco/mujoco';
import { BODIES } from '../../dist/core/bodies/humanoid/skeleton.js';
import { SKELETON } from '../../dist/core/bodies/humanoid/rig.js';

export const mujoco = await loadMujoco();
export const MUJOCO_STEP_SECONDS = 0.005;

export const AXES = ['1 0 0', '0 1 0', '0 0 1'];
export const scalarFirst = ([x, y, z, w]) => [w, x, y, z];
export const element = (tag, attributes, children = []) => {
  const pairs = Object.entries(attributes).map(([name, value]) => `${name}="${[value].flat().join(' ')}"`);
  return `<${tag} ${pairs.join(' ')}>${children.join('')}</${tag}>`;
};

/** It has the arena's colliders, and the same pairs of them can meet. */
function geoms(body, player) {
  const { name } = BODIES[body];
  const leg = /femur|tibia|foot|toes/.test(name) ? (name[0] === 'l' ? 2 : 4) : 0;
  const own = 8 << player;
  const groups = { contype: own | leg, conaffinity: (0xfff9 & ~own) | (leg && 6 - leg) };
  return SKELETON.specs[body].capsules.map(({ radius, centre, reach }) => {
    const fromto = [-1, 1].flatMap((end) => ['x', 'y', 'z'].map((axis) => centre[axis] + end * reach[axis]));
    return element('geom', { type: 'capsule', size: radius, fromto, ...groups });
  });
}

function bodyTree(index, player) {
  const { position, rotation, anchor, joints, mass, centreOfMass, inertia, inertiaRotation } = BODIES[index];
  const hinges = joints.map(({ name, axis, min, max, damping }) =>
    element('joint', {
      name: name + player,
      axis: AXES[axis],
      pos: anchor,
      range: [min, max],
      damping,
      armature: 0.01,
    }),
  );
  return element('body', { pos: position, quat: scalarFirst(rotation) }, [
    element('inertial', { mass, pos: centreOfMass, diaginertia: inertia, quat: scalarFirst(inertiaRotation) }),
    ...(index === 0 ? ['<freejoint/>'] : hinges),
    ...geoms(index, player),
    ...BODIES.flatMap(({ parent }, child) => (parent === index ? bodyTree(child, player) : [])),
  ]);
}

const motors = (player) =>
  BODIES.flatMap(({ joints }) => joints).map(({ name, stiffness, maxTorque }) =>
    element('position', { joint: name + player, kp: stiffness, forcerange: [-maxTorque, maxTorque] }),
  );

/** One humanoid for each pose, on a plane. `data.xpos` starts with the world's own body. */
export function mujocoWorld(poses) {
  const players = poses.map((_, player) => player);
  const model = mujoco.MjModel.from_xml_string(
    element('mujoco', {}, [
      element('compiler', { angle: 'radian', balanceinertia: true }),
      element('option', { timestep: MUJOCO_STEP_SECONDS, gravity: [0, -9.81, 0] }),
      element('worldbody', {}, [
        element('geom', { type: 'plane', size: [0, 0, 1], zaxis: [0, 1, 0] }),
        ...players.map((player) => bodyTree(0, player)),
      ]),
      element('actuator', {}, players.flatMap(motors)),
    ]),
  );
  const data = new mujoco.MjData(model);
  const setPoses = (next) =>
    data.qpos.set(next.flatMap((pose) => [...pose.slice(0, 3), ...scalarFirst(pose.slice(3, 7)), ...pose.slice(7)]));
  setPoses(poses);
  return { model, data, setPoses, dispose: () => [data, model].forEach((part) => part.delete()) };
}
