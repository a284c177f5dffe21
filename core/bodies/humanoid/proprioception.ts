// What a humanoid feels of itself. None of it depends on where it is or which way it faces.
import { offsetsOf, VECTOR, type ActionField, type Field } from '../../layout.js';
import { Quat, Vec3 } from '../../math/index.js';
import { POSE_SIZE } from '../../scene.js';
import type { Humanoid } from './humanoid.js';
import { MOTION } from './poses.js';
import { bodyIndex, JOINTS, POSE } from './skeleton.js';

const EXTREMITIES = ['lhand', 'rhand', 'lfoot', 'rfoot', 'head'];
const CONTACTS = ['lfoot', 'ltoes', 'rfoot', 'rtoes', 'ltibia', 'rtibia', 'lhand', 'rhand', 'root', 'thorax', 'head'];
const PER_JOINT = { shape: [JOINTS.length], labels: JOINTS.map(({ name }) => name) };

export const PROPRIOCEPTION = [
  { name: 'jointAngles', about: "Each joint's angle", unit: 'rad', ...PER_JOINT },
  { name: 'jointSpeeds', about: "Each joint's speed", unit: 'rad/s', ...PER_JOINT },
  { name: 'height', about: "The root's height above the ground", unit: 'm' },
  { name: 'up', about: "The tilt: the upward direction, in the root's frame (x left, y up, z forward)", ...VECTOR },
  { name: 'velocity', about: "The root's velocity, in its own frame", unit: 'm/s', ...VECTOR },
  { name: 'spin', about: "The root's angular velocity, in its own frame", unit: 'rad/s', ...VECTOR },
  {
    name: 'extremities',
    about: "The left hand, right hand, left foot, right foot and head, in the root's frame",
    unit: 'm',
    shape: [EXTREMITIES.length, 3],
    labels: VECTOR.labels,
  },
  {
    name: 'groundContacts',
    about: '1 for each body that touches the ground',
    shape: [CONTACTS.length],
    labels: CONTACTS,
  },
] as const satisfies Field[];

export const JOINT_TARGETS: ActionField = {
  name: 'joints',
  about: 'The angle that each motor pulls towards',
  unit: 'rad',
  ...PER_JOINT,
  min: JOINTS.map(({ min }) => min),
  max: JOINTS.map(({ max }) => max),
};

export const JOINT_TORQUES: ActionField = {
  name: 'torques',
  about: "Each motor's torque",
  unit: 'N m',
  ...PER_JOINT,
  min: JOINTS.map(({ maxTorque }) => -maxTorque),
  max: JOINTS.map(({ maxTorque }) => maxTorque),
};

const AT = offsetsOf(PROPRIOCEPTION);
const EXTREMITY_BODIES = EXTREMITIES.map(bodyIndex);
const CONTACT_BODIES = CONTACTS.map(bodyIndex);

const root = new Vec3();
const rotation = new Quat();
const vector = new Vec3();

const putInRootFrame = (given: Vec3, into: Float32Array, at: number): void => given.unrotate(rotation).store(into, at);

/** Writes the fields of `PROPRIOCEPTION`, starting at `offset`. */
export function observeBody(humanoid: Humanoid, into: Float32Array, offset: number): void {
  const { pose, motion, frames } = humanoid;
  root.load(pose, POSE.position);
  rotation.load(pose, POSE.rotation);
  into.set(humanoid.angles, offset + AT.jointAngles);
  into.set(humanoid.speeds, offset + AT.jointSpeeds);
  into[offset + AT.height] = root.y;
  putInRootFrame(vector.set(0, 1, 0), into, offset + AT.up);
  putInRootFrame(vector.load(motion, MOTION.velocity), into, offset + AT.velocity);
  putInRootFrame(vector.load(motion, MOTION.spin), into, offset + AT.spin);
  for (let i = 0; i < EXTREMITY_BODIES.length; i++) {
    vector.load(frames, EXTREMITY_BODIES[i] * POSE_SIZE).subtract(root);
    putInRootFrame(vector, into, offset + AT.extremities + 3 * i);
  }
  for (let i = 0; i < CONTACT_BODIES.length; i++) {
    into[offset + AT.groundContacts + i] = Number(humanoid.touchesGround(CONTACT_BODIES[i]));
  }
}
