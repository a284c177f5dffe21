// Each kind of shape as convex polygons, at several levels of detail.
import earcut from 'earcut';
import { clamp, cos, length2, sin, Vec3 } from '../math/index.js';
import type { Geometry, GroundPoint, Vector3 } from '../scene.js';

export interface Polygons {
  readonly points: readonly Vec3[];
  /** The points round each polygon, either way. */
  readonly faces: readonly (readonly number[])[];
}

export interface Level {
  /** How far it strays from the true shape, in metres. */
  readonly error: number;
  /** Most levels are never seen, so each is drafted when it first is. */
  draft(): Polygons;
}

/** A piece of a shape that is drawn or culled as one. */
export interface ShapePart {
  /** From the coarsest to the finest. */
  readonly levels: readonly Level[];
  /** The sphere that reaches these points from their mean holds every level. */
  readonly extremes: readonly Vec3[];
  /** A convex solid hides its far side. A sheet shows both. */
  readonly isSolid: boolean;
}

const SIDES = [4, 8, 12, 24];
const RUNGS_PER_PIECE = 12;
const RUNG_STRIDES = [12, 4, 2, 1];
/** A sharper corner of a marking is cut short of a full mitre, as the spectator's is. */
const MIN_MITRE_COSINE = 0.3;

/** The faces between two rungs of a strip, whose ends count from 0 to 3. Only triangles stay flat where it twists. */
const ONE_QUAD = [[0, 1, 3, 2]];
// prettier-ignore
const TWO_TRIANGLES = [[0, 1, 3], [0, 3, 2]];

const range = (count: number): number[] => [...Array(count).keys()];

export function piecesOf(shape: Geometry): ShapePart[] {
  switch (shape.type) {
    case 'box':
      return [exact(box(shape.size), true)];
    case 'sphere':
      return [turned(roundProfile, shape.radius, 0)];
    case 'capsule':
      return [turned(roundProfile, shape.radius, shape.length)];
    case 'cylinder':
      return [turned(flatProfile, shape.radius, shape.length)];
    case 'floor':
      return [exact(floor(shape.outline), false)];
    case 'marking':
      return ladder(markingRungs(shape.path, shape.width));
    case 'wall':
      return ladder(shape.path.map(([x, z]) => [new Vec3(x, 0, z), new Vec3(x, shape.height, z)]));
    case 'ribbon':
      return ladder(
        shape.left.map((point, index) => [new Vec3(...point), new Vec3(...shape.right[index])]),
        TWO_TRIANGLES,
      );
    case 'sign':
      return [];
  }
}

const exact = (draft: Polygons, isSolid: boolean): ShapePart => ({
  levels: [{ error: 0, draft: () => draft }],
  extremes: draft.points,
  isSolid,
});

/** The bits of a corner's number say which end of x, y and z it is at. */
// prettier-ignore
const BOX_FACES = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];

function box(size: Vector3): Polygons {
  const corner = (bits: number): Vec3 => new Vec3(...size.map((length, axis) => (((bits >> axis) & 1) - 0.5) * length));
  return { points: range(8).map(corner), faces: BOX_FACES };
}

/** The radius and height of each ring of a solid, from the bottom up. */
type Profile = readonly (readonly [radius: number, y: number])[];

const flatProfile = (radius: number, length: number): Profile => [-0.5, 0.5].map((end) => [radius, end * length]);

function roundProfile(radius: number, length: number, sides: number): Profile {
  const top = range(sides / 4).map((ring) => {
    const latitude = (2 * Math.PI * (ring + 0.5)) / sides;
    return [radius * cos(latitude), radius * sin(latitude) + length / 2] as const;
  });
  return [...top.toReversed().map(([ringRadius, y]) => [ringRadius, -y] as const), ...top];
}

/** Corners lie as far outside a circle as edges lie inside it, so that detail changes no shape's size. */
const swellOf = (sides: number): number => 2 / (1 + cos(Math.PI / sides));

/** A solid of revolution about y. */
function turned(profileOf: typeof roundProfile, radius: number, length: number): ShapePart {
  const levels = SIDES.map((sides) => ({
    error: 2 * (swellOf(sides) - 1) * radius,
    draft: () => lathe(profileOf(radius, length, sides), sides),
  }));
  const reach = length / 2 + swellOf(SIDES[0]) * radius;
  return { levels, extremes: [new Vec3(0, reach, 0), new Vec3(0, -reach, 0)], isSolid: true };
}

function lathe(profile: Profile, sides: number): Polygons {
  const swell = swellOf(sides);
  const angles = range(sides).map((side) => (2 * Math.PI * side) / sides);
  const points = profile.flatMap(([radius, y]) =>
    angles.map((angle) => new Vec3(swell * radius * cos(angle), y, swell * radius * sin(angle))),
  );
  const at = (ring: number, side: number): number => ring * sides + (side % sides);
  const bands = range(profile.length - 1).flatMap((ring) =>
    range(sides).map((side) => [at(ring, side), at(ring, side + 1), at(ring + 1, side + 1), at(ring + 1, side)]),
  );
  const caps = [0, profile.length - 1].map((ring) => range(sides).map((side) => at(ring, side)));
  return { points, faces: [...bands, ...caps] };
}

function floor(outline: readonly GroundPoint[]): Polygons {
  const corners = earcut(outline.flat());
  const faces = range(corners.length / 3).map((triangle) => corners.slice(3 * triangle, 3 * triangle + 3));
  return { points: outline.map(([x, z]) => new Vec3(x, 0, z)), faces };
}

/** A line across a strip, from one edge to the other. */
type Rung = readonly [Vec3, Vec3];

function markingRungs(path: readonly GroundPoint[], width: number): Rung[] {
  const points = path.map(([x, z]) => new Vec3(x, 0, z));
  const last = points.length - 1;
  const isLoop = last > 1 && length2(path[0][0] - path[last][0], path[0][1] - path[last][1]) < width / 100;
  const legs = range(last).map((leg) =>
    new Vec3()
      .copy(points[leg + 1])
      .subtract(points[leg])
      .normalise(),
  );
  return points.map((point, index) => {
    const before = legs[index - 1] ?? legs[isLoop ? last - 1 : 0] ?? new Vec3();
    const after = legs[index] ?? (isLoop ? legs[0] : before);
    const across = new Vec3(-before.z - after.z, 0, before.x + after.x);
    const reach = width / 2 / Math.max(across.length() / 2, MIN_MITRE_COSINE);
    across.normalise();
    return [new Vec3().copy(point).add(across, reach), new Vec3().copy(point).add(across, -reach)];
  });
}

/** A strip in short pieces, each of which leaves out more rungs the further off it is. */
function ladder(rungs: readonly Rung[], spanFaces = ONE_QUAD): ShapePart[] {
  return range(Math.max(0, Math.ceil((rungs.length - 1) / RUNGS_PER_PIECE))).map((piece) => {
    const own = rungs.slice(piece * RUNGS_PER_PIECE, (piece + 1) * RUNGS_PER_PIECE + 1);
    return {
      levels: RUNG_STRIDES.map((stride) => strip(own, stride, spanFaces)),
      extremes: own.flat(),
      isSolid: false,
    };
  });
}

function strip(rungs: readonly Rung[], stride: number, spanFaces: Polygons['faces']): Level {
  const kept = rungs.filter((_, index) => index % stride === 0 || index === rungs.length - 1);
  const strays = rungs.slice(0, -1).flatMap((rung, index) => {
    const span = Math.floor(index / stride);
    return rung.map((point, edge) => distanceToSegment(point, kept[span][edge], kept[span + 1][edge]));
  });
  const faces = range(kept.length - 1).flatMap((span) => spanFaces.map((face) => face.map((end) => 2 * span + end)));
  return { error: Math.max(...strays), draft: () => ({ points: kept.flat(), faces }) };
}

function distanceToSegment(point: Vec3, from: Vec3, to: Vec3): number {
  const along = new Vec3().copy(to).subtract(from);
  const offset = new Vec3().copy(point).subtract(from);
  return offset.add(along, -clamp(offset.dot(along) / (along.dot(along) || 1), 0, 1)).length();
}
