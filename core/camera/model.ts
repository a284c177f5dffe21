// A scene, made ready to draw: flat arrays of polygons, with spheres to cull them by.
import { Quat, Vec3 } from '../math/index.js';
import type { Finish, Scene, Shape } from '../scene.js';
import { piecesOf, type Polygons } from './drafts.js';

/** A pixel shows one surface, so what the eye sees through is left out. */
const SEE_THROUGH: readonly (Finish | undefined)[] = ['glass', 'net'];
/** Each floor or marking lies this many metres above the last, which settles what covers what. */
const LAYER = 1e-6;
const PARTS_PER_CLUSTER = 16;

export type Colour = readonly [red: number, green: number, blue: number];

export interface Sphere {
  readonly centre: Vec3;
  readonly radius: number;
}

export interface Mesh {
  /** x, y and z of each. */
  readonly points: Float64Array;
  /** The points of every face, end to end. Face i has those from `firstCorners[i]` up to `firstCorners[i + 1]`. */
  readonly corners: Int32Array;
  readonly firstCorners: Int32Array;
  /** Of each face: its unit normal, which on a solid points out, and its distance from the origin along that. */
  readonly planes: Float64Array;
}

export interface Part extends Sphere {
  readonly isSolid: boolean;
  readonly colour: Colour;
  readonly glows: boolean;
  /** The coarsest mesh that is true to within so many metres, or else the finest. */
  meshWithin(tolerance: number): Mesh;
}

/** Neighbours in a scene's list, which tend to be neighbours in space. */
export interface Cluster extends Sphere {
  readonly parts: readonly Part[];
}

export interface RasterScene {
  readonly scene: Scene;
  readonly sky: Colour;
  readonly fixtures: readonly Cluster[];
  readonly bodies: readonly (readonly Cluster[])[];
}

export const modelOf = (scene: Scene): RasterScene => ({
  scene,
  sky: colourOf(scene.sky),
  fixtures: clustersOf(scene.fixtures),
  bodies: scene.bodies.map(({ shapes }) => clustersOf(shapes)),
});

function colourOf(hex: string): Colour {
  const bits = parseInt(hex.slice(1), 16);
  return [bits >> 16, (bits >> 8) & 0xff, bits & 0xff];
}

function clustersOf(shapes: readonly Shape[]): Cluster[] {
  const layerOf = ({ type }: Shape, index: number): number =>
    type === 'floor' ? index : type === 'marking' ? shapes.length + index : 0;
  const all = shapes.flatMap((shape, index) => partsOf(shape, LAYER * layerOf(shape, index)));
  return Array.from({ length: Math.ceil(all.length / PARTS_PER_CLUSTER) }, (_, cluster) => {
    const parts = all.slice(cluster * PARTS_PER_CLUSTER, (cluster + 1) * PARTS_PER_CLUSTER);
    const { centre, radius } = sphereAround(parts);
    return { centre, radius, parts };
  });
}

function partsOf(shape: Shape, lift: number): Part[] {
  if (SEE_THROUGH.includes(shape.finish)) return [];
  const rotation = new Quat(...(shape.rotation ?? []));
  const position = new Vec3(...(shape.position ?? [])).add(new Vec3(0, lift, 0));
  const placed = (point: Vec3): Vec3 => new Vec3().copy(point).rotate(rotation).add(position);
  return piecesOf(shape).map(({ levels, extremes, isSolid }) => {
    const { centre, radius } = sphereAround(extremes.map((point) => ({ centre: placed(point), radius: 0 })));
    const meshes = levels.map((): Mesh | undefined => undefined);
    function meshWithin(tolerance: number): Mesh {
      let level = 0;
      while (level < levels.length - 1 && levels[level].error > tolerance) level++;
      if (!meshes[level]) {
        const { points, faces } = levels[level].draft();
        meshes[level] = meshOf(points.map(placed), faces, position);
      }
      return meshes[level]!;
    }
    return { centre, radius, isSolid, colour: colourOf(shape.colour), glows: shape.finish === 'glow', meshWithin };
  });
}

function sphereAround(spheres: readonly Sphere[]): Sphere {
  const [centre, gap] = [new Vec3(), new Vec3()];
  for (const sphere of spheres) centre.add(sphere.centre, 1 / spheres.length);
  const reaches = spheres.map((sphere) => gap.copy(sphere.centre).subtract(centre).length() + sphere.radius);
  return { centre, radius: reaches.reduce((most, reach) => Math.max(most, reach), 0) };
}

/** Normals point away from `inside`. */
function meshOf(points: readonly Vec3[], faces: Polygons['faces'], inside: Vec3): Mesh {
  const firstCorners = new Int32Array(faces.length + 1);
  const planes = new Float64Array(4 * faces.length);
  faces.forEach((face, index) => {
    const normal = normalOf(face.map((corner) => points[corner]));
    const first = points[face[0]];
    if (normal.dot(first) < normal.dot(inside)) normal.scale(-1);
    normal.store(planes, 4 * index);
    planes[4 * index + 3] = normal.dot(first);
    firstCorners[index + 1] = firstCorners[index] + face.length;
  });
  const flat = new Float64Array(3 * points.length);
  points.forEach((point, index) => point.store(flat, 3 * index));
  return { points: flat, corners: Int32Array.from(faces.flat()), firstCorners, planes };
}

/** From the whole of a polygon's area, since any three of its corners may lie on a line. */
function normalOf([first, ...others]: readonly Vec3[]): Vec3 {
  const spokes = others.map((corner) => new Vec3().copy(corner).subtract(first));
  const normal = new Vec3();
  for (let index = 1; index < spokes.length; index++) normal.add(spokes[index - 1].cross(spokes[index]));
  return normal.normalise();
}
