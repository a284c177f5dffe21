// A scene in which a file's own skeleton moves beside the body that it was retargeted to.
import { headingOf } from '../core/bodies/humanoid/heading.js';
import { FRAMES_SIZE } from '../core/bodies/humanoid/kinematics.js';
import { Quat, Vec3 } from '../core/math/index.js';
import { studioScene } from '../core/bodies/humanoid/studio.js';
import { POSE_SIZE, type Scene, type SceneBody, type Shape } from '../core/scene.js';
import { framePose } from './clip.js';
import { direction, midpoint, place, positionOf, rotationOf } from './geometry.js';
import type { Imported } from './import-file.js';
import { framesOf } from './retarget/body.js';
import type { Source } from './source/source.js';

const BONE_COLOURS = { left: '#ff5d4a', right: '#35c9a0', middle: '#f5d547' };
/** In metres: how far the skeleton stands to the body's left, its bones' radius, and the floor left round both. */
const GAP = 1.2;
const BONE_RADIUS = 0.014;
const MARGIN = 4;
const UP = new Vec3(0, 1, 0);

/** The poses are those of the scene's bodies, for each frame of the clip. */
export function previewOf({ source, retargeted, clip }: Imported): { scene: Scene; poses: Float32Array[] } {
  const { joints, boneLength } = source.tree;
  const bones = joints.map((_, joint) => joint).filter((joint) => boneLength[joint] > 0);
  const facing = headingOf(clip.poses, new Vec3());
  const aside = new Vec3(facing.z, 0, -facing.x).scale(GAP);

  const poses = source.poses.map((sourcePose, frame) => {
    const pose = new Float32Array(FRAMES_SIZE + bones.length * POSE_SIZE);
    pose.set(framesOf(framePose(clip, frame)));
    bones.forEach((joint, bone) => {
      const { parent } = joints[joint];
      const centre = midpoint(sourcePose, parent, joint).add(aside).add(UP, -retargeted.drops[frame]);
      const carrier = rotationOf(sourcePose, parent);
      const along = new Quat().between(UP, direction(sourcePose, parent, joint).unrotate(carrier));
      place(pose.subarray(FRAMES_SIZE), bone, centre, carrier.multiply(along));
    });
    return pose;
  });

  const reach = Math.ceil(MARGIN + poses.reduce((most, pose) => Math.max(most, positionOf(pose, 0).length()), 0));
  const skeleton = bones.map((joint) => boneBody(source, joint));
  return { scene: studioScene(skeleton, reach, Math.atan2(facing.x, facing.z)), poses };
}

function boneBody({ tree, limbs: { legs, arms } }: Source, joint: number): SceneBody {
  const isOn = (side: number): boolean => [legs, arms].some((pair) => tree.holds(pair[side].upper, joint));
  const colour = BONE_COLOURS[isOn(0) ? 'left' : isOn(1) ? 'right' : 'middle'];
  const shape: Shape = { type: 'capsule', radius: BONE_RADIUS, length: tree.boneLength[joint], colour };
  return { name: `source ${tree.joints[joint].name}`, shapes: [shape] };
}
