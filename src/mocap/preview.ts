// A scene in which a file's own skeleton moves beside the body that it was retargeted to.
import { humanoidBodies } from '../arenas/bodies/humanoid/appearance.js';
import { headingOf } from '../arenas/bodies/humanoid/heading.js';
import { FRAMES_SIZE } from '../arenas/bodies/humanoid/kinematics.js';
import { Quat } from '../arenas/math/quat.js';
import { Vec3 } from '../arenas/math/vec3.js';
import { POSE_SIZE, type GroundPoint, type Scene, type SceneBody, type Shape } from '../arenas/scene.js';
import { framePose } from './clip.js';
import { direction, midpoint, place, positionOf, rotationOf } from './geometry.js';
import type { Imported } from './import-file.js';
import { framesOf } from './retarget/body.js';
import type { Source } from './source/source.js';

const KIT = { shirt: '#2f6fdf', shorts: '#f2f2f2', socks: '#2f6fdf', boots: '#1c1c1c', skin: '#d9a67c' };
const BONE_COLOURS = { left: '#ff5d4a', right: '#35c9a0', middle: '#f5d547' };
/** In metres: how far the skeleton stands to the body's left, its bones' radius, and the floor left round both. */
const GAP = 1.2;
const BONE_RADIUS = 0.014;
const MARGIN = 4;
const CAMERA_DISTANCE = 5;
const MAX_GRID_LINES = 100;
const UP = new Vec3(0, 1, 0);

/** The poses are those of the scene's bodies, for each frame of the clip. */
export function previewOf({ source, retargeted, clip }: Imported): { scene: Scene; poses: Float32Array[] } {
  const { joints, boneLength } = source.tree;
  const bones = joints.map((_, joint) => joint).filter((joint) => boneLength[joint] > 0);
  const bodies = [...humanoidBodies('body', KIT, 0), ...bones.map((joint) => boneBody(source, joint))];
  const facing = headingOf(clip.poses, new Vec3());
  const aside = new Vec3(facing.z, 0, -facing.x).scale(GAP);

  const poses = source.poses.map((sourcePose, frame) => {
    const pose = new Float32Array(bodies.length * POSE_SIZE);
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
  const camera = { area: [2 * reach, 2 * reach], focus: 0, distance: CAMERA_DISTANCE } as const;
  return { scene: { sky: '#9cc7ee', fixtures: floor(reach), bodies, teamColours: [], camera }, poses };
}

function boneBody({ tree, limbs: { legs, arms } }: Source, joint: number): SceneBody {
  const isOn = (side: number): boolean => [legs, arms].some((pair) => tree.holds(pair[side].upper, joint));
  const colour = BONE_COLOURS[isOn(0) ? 'left' : isOn(1) ? 'right' : 'middle'];
  const shape: Shape = { type: 'capsule', radius: BONE_RADIUS, length: tree.boneLength[joint], colour };
  return { name: `source ${tree.joints[joint].name}`, shapes: [shape] };
}

/** A square floor, ruled in metres so that a sliding foot shows. */
function floor(reach: number): Shape[] {
  const spacing = Math.ceil((2 * reach) / MAX_GRID_LINES);
  const line = (...path: GroundPoint[]): Shape => ({ type: 'marking', path, width: 0.02, colour: '#8b93a3' });
  const grid = Array.from({ length: Math.floor((2 * reach) / spacing) + 1 }, (_, index) => index * spacing - reach);
  const outline = [-1, 1].flatMap((sign): GroundPoint[] => [
    [sign * reach, sign * reach],
    [sign * reach, -sign * reach],
  ]);
  return [
    { type: 'floor', outline, colour: '#4b5363' },
    ...grid.flatMap((at) => [line([at, -reach], [at, reach]), line([-reach, at], [reach, at])]),
  ];
}
