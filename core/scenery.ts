// Parts that many scenes draw.
import { cos, Quat, sin, Vec3 } from './math/index.js';
import type { Capsule } from './physics/spatial-parts.js';
import type { GroundPoint, Quaternion, Shape } from './scene.js';

/** In the order of the sides. */
export const TEAM_COLOURS = ['#e5383b', '#2f7bf5', '#e09f1f', '#1fa974', '#9b5de5', '#f15bb5', '#12a5b8', '#7d8597'];

/** Lays a cylinder or a capsule on its side. */
export const ALONG_X: Quaternion = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

const ARC_SEGMENTS = 48;
/** In metres: far enough under a floor to hide a prop. */
const SUNK = -3;

/** Starts on the +x side of its centre, and goes round by -z. */
export const arc = (x: number, z: number, radius: number, turns = 1): GroundPoint[] =>
  Array.from({ length: ARC_SEGMENTS + 1 }, (_, index) => {
    const angle = (2 * Math.PI * turns * index) / ARC_SEGMENTS;
    return [x + radius * cos(angle), z - radius * sin(angle)];
  });

/** Three sides of a rectangle, open at `from`. */
export const bay = (halfWidth: number, from: number, to: number): GroundPoint[] => [
  [halfWidth, from],
  [halfWidth, to],
  [-halfWidth, to],
  [-halfWidth, from],
];

/** Both are centred on x = 0. */
export const square = (halfSide: number): GroundPoint[] => bay(halfSide, halfSide, -halfSide);
export const across = (z: number, half: number): GroundPoint[] => [-half, half].map((x) => [x, z]);

/** With a sign of -1, the same path at the other end of the field. */
export const turned = (path: readonly GroundPoint[], sign: number): GroundPoint[] =>
  path.map(([x, z]) => [sign * x, sign * z]);

/** Tiers of spectators on all four sides, the first of them centred at `innerX` and `innerZ`. */
export function stands(innerX: number, innerZ: number, depth: number, tiers = 6): Shape[] {
  const crowd = { type: 'box', colour: '#273048', finish: 'crowd' } as const;
  return Array.from({ length: tiers }, (_, tier) => tier).flatMap((tier) => {
    const height = 0.55 * depth * (tier + 1);
    const x = innerX + tier * depth;
    const z = innerZ + tier * depth;
    return [-1, 1].flatMap((sign): Shape[] => [
      { ...crowd, size: [depth, height, 2 * z - depth], position: [sign * x, height / 2, 0] },
      { ...crowd, size: [2 * x + depth, height, depth], position: [0, height / 2, sign * z] },
    ]);
  });
}

export function capsuleShape({ radius, centre, reach }: Capsule, colour: string): Shape {
  const position = [centre.x, centre.y, centre.z] as const;
  const length = 2 * reach.length();
  if (length === 0) return { type: 'sphere', radius, position, colour };
  const { x, y, z, w } = new Quat().between(new Vec3(0, 1, 0), new Vec3().copy(reach).normalise());
  return { type: 'capsule', radius, length, position, rotation: [x, y, z, w], colour };
}

/** Writes the pose of an upright prop. A scene's bodies cannot come and go, so one that is not in play is under the floor. */
export function placeOrSink(into: Float32Array, at: number, x: number, z: number, inPlay: boolean): void {
  into.set([x, inPlay ? 0 : SUNK, z, 0, 0, 0, 1], at);
}
