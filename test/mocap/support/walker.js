// A made-up performer, and ways to turn one take into another that shows the same motion.
// A take is { fps, joints: [{ name, parent }], frames: [[{ position, rotation }]] }, all in the world's axes.
// The maths is three's, so that it shares nothing with the code under test.
import { Euler, Quaternion, Vector3 } from 'three';

export const WALK = { speed: 1.2, hipHeight: 0.88, ankleHeight: 0.07, legLength: 0.88, seconds: 2 };
const CYCLE_SECONDS = 1;
const STANCE_SHARE = 0.55;
const BONE = WALK.legLength / 2;

const limbs = (side, x) => [
  [`${side}UpLeg`, 'Hips', 0.1 * x, -0.06, 0],
  [`${side}Leg`, `${side}UpLeg`, 0, -BONE, 0],
  [`${side}Foot`, `${side}Leg`, 0, -BONE, 0],
  [`${side}Toe`, `${side}Foot`, 0, -0.05, 0.14],
  [`${side}ToeTip`, `${side}Toe`, 0, 0, 0.06],
  [`${side}Shoulder`, 'Chest', 0.03 * x, 0.18, 0],
  [`${side}Arm`, `${side}Shoulder`, 0.15 * x, 0.02, 0],
  [`${side}ForeArm`, `${side}Arm`, 0.29 * x, 0, 0],
  [`${side}Hand`, `${side}ForeArm`, 0.26 * x, 0, 0],
  [`${side}HandTip`, `${side}Hand`, 0.17 * x, 0, 0],
];

const SKELETON = [
  ['Hips', undefined, 0, 0, 0],
  ['Spine', 'Hips', 0, 0.1, 0],
  ['Chest', 'Spine', 0, 0.16, 0],
  ['Neck', 'Chest', 0, 0.23, 0],
  ['Head', 'Neck', 0, 0.1, 0],
  ['HeadTip', 'Head', 0, 0.18, 0],
  ...limbs('Left', 1),
  ...limbs('Right', -1),
];
const JOINTS = SKELETON.map(([name, parent]) => ({ name, parent: SKELETON.findIndex(([other]) => other === parent) }));

export const turn = (x, y = 0, z = 0) => new Quaternion().setFromEuler(new Euler(x, y, z));

function pose(distance, turns) {
  const frame = [];
  for (const [index, [name, , ...offset]] of SKELETON.entries()) {
    const origin = { position: new Vector3(0, WALK.hipHeight + 0.06, distance), rotation: turn(0) };
    const { position, rotation } = frame[JOINTS[index].parent] ?? origin;
    frame.push({
      position: new Vector3(...offset).applyQuaternion(rotation).add(position),
      rotation: rotation.clone().multiply(turns[name] ?? turn(0)),
    });
  }
  return frame;
}

/** The foot stays flat, and stays put for the first part of each cycle. */
function stride(side, x, phase, elbow) {
  const half = (WALK.speed * CYCLE_SECONDS * STANCE_SHARE) / 2;
  const swing = Math.max(0, (phase - STANCE_SHARE) / (1 - STANCE_SHARE));
  const eased = swing * swing * (3 - 2 * swing);
  const ahead = half + WALK.speed * CYCLE_SECONDS * (eased - phase);
  const below = WALK.hipHeight - WALK.ankleHeight - 0.12 * Math.sin(Math.PI * swing) ** 2;
  const knee = 2 * Math.acos(Math.min(1, Math.hypot(ahead, below) / WALK.legLength));
  const hip = -Math.atan2(ahead, below) - knee / 2;
  return {
    [`${side}UpLeg`]: turn(hip),
    [`${side}Leg`]: turn(knee),
    [`${side}Foot`]: turn(-hip - knee),
    [`${side}Arm`]: turn(0.4 * Math.cos(2 * Math.PI * phase), 0, -1.3 * x),
    [`${side}ForeArm`]: turn(0, -elbow * x),
  };
}

/** The left elbow is bent far more than the right, so that a mirror image shows. */
export const ELBOWS = { left: 1.2, right: 0.3 };

export function walk({ fps = 60, seconds = WALK.seconds } = {}) {
  const frames = Array.from({ length: Math.round(seconds * fps) + 1 }, (_, frame) => {
    const cycles = frame / fps / CYCLE_SECONDS;
    return pose((WALK.speed * frame) / fps, {
      Chest: turn(0.05, 0.1 * Math.cos(2 * Math.PI * cycles)),
      ...stride('Left', 1, cycles % 1, ELBOWS.left),
      ...stride('Right', -1, (cycles + 0.5) % 1, ELBOWS.right),
    });
  });
  return { fps, joints: JOINTS, frames };
}

export const tPose = () => pose(0, {});

export const armsForward = () => pose(0, { LeftArm: turn(0, -Math.PI / 2), RightArm: turn(0, Math.PI / 2) });

const mapJoints = (take, change) => ({ ...take, frames: take.frames.map((frame) => frame.map(change)) });

export const scaled = (take, factor) =>
  mapJoints(take, ({ position, rotation }) => ({ position: position.clone().multiplyScalar(factor), rotation }));

export const moved = (take, shift) =>
  mapJoints(take, ({ position, rotation }) => ({ position: position.clone().add(new Vector3(...shift)), rotation }));

/** Turns the motion, and leaves the rest pose as it was. */
export const rotated = (take, by) =>
  mapJoints(take, ({ position, rotation }) => ({
    position: position.clone().applyQuaternion(by),
    rotation: by.clone().multiply(rotation),
  }));

/** Gives each joint other local axes, and so another rest pose. */
export const withAxes = (take, axesOf) =>
  mapJoints(take, ({ position, rotation }, joint) => ({
    position,
    rotation: rotation.clone().multiply(axesOf(joint)),
  }));

/** Turns the motion and the rest pose alike, as a tool with other world axes would write them. */
export const inWorld = (take, by) => withAxes(rotated(take, by), () => by.clone().invert());

export const renamed = (take, nameOf) => ({
  ...take,
  joints: take.joints.map((joint, index) => ({ ...joint, name: nameOf(joint.name, index) })),
});

/** Adds a joint below `parent`, placed in each frame by `place`, and hands it the given children. */
function withJoint(take, name, parent, place, children = []) {
  const added = take.joints.length;
  const joints = take.joints.map((joint, index) => (children.includes(index) ? { ...joint, parent: added } : joint));
  return {
    ...take,
    joints: [...joints, { name, parent }],
    frames: take.frames.map((frame) => [...frame, place(frame)]),
  };
}

/** Splits the bone above a joint in two, as rigs do to spread a twist along it. */
export function withTwistBone(take, joint) {
  const { parent } = take.joints[joint];
  const halfway = (frame) => ({
    position: frame[parent].position.clone().lerp(frame[joint].position, 0.5),
    rotation: frame[parent].rotation,
  });
  return withJoint(take, `Roll${joint}`, parent, halfway, [joint]);
}

/** Hangs the skeleton from a joint that stays at the origin. */
export const withStillRoot = (take) =>
  withJoint(take, 'Scene', -1, () => ({ position: new Vector3(), rotation: turn(0) }), [0]);

/** Adds a rigid chain of four joints, such as a tail or a wing. */
export const withChain = (take, name, parent, step) =>
  [1, 2, 3, 4].reduce((grown, link) => {
    const place = (frame) => ({
      position: new Vector3(...step)
        .applyQuaternion(frame[parent].rotation)
        .multiplyScalar(link)
        .add(frame[parent].position),
      rotation: frame[parent].rotation,
    });
    return withJoint(grown, `${name}${link}`, link === 1 ? parent : grown.joints.length - 1, place);
  }, take);

export const jointNamed = ({ joints }, name) => joints.findIndex((joint) => joint.name === name);
