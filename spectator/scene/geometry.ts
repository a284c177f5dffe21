import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  Color,
  CylinderGeometry,
  Float32BufferAttribute,
  Matrix4,
  Quaternion,
  Shape as Outline,
  ShapeGeometry,
  SphereGeometry,
  Vector2,
  Vector3,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import type { GroundPoint, Shape } from '../../core/scene.js';

export type Solid = Exclude<Shape, { type: 'sign' }>;

/** Keeps the join of two nearly opposite segments from becoming a spike. */
const MIN_MITRE_COSINE = 0.3;

export const placementOf = ({ position, rotation }: Shape): Matrix4 =>
  new Matrix4().compose(new Vector3(...(position ?? [])), new Quaternion(...(rotation ?? [])), new Vector3(1, 1, 1));

/** Placed and coloured, with texture coordinates in metres, so that shapes of one finish can merge into one mesh. */
export function geometryOf(shape: Solid): BufferGeometry {
  const bare = bareGeometryOf(shape);
  const geometry = (bare.index ? bare.toNonIndexed() : bare).applyMatrix4(placementOf(shape));
  const { position, normal } = geometry.attributes;
  const colour = new Color(shape.colour).toArray();
  const colours = [];
  const coordinates = [];
  for (let at = 0; at < position.count; at++) {
    const [x, y, z] = [position.getX(at), position.getY(at), position.getZ(at)];
    const level = Math.abs(normal.getY(at)) > Math.SQRT1_2;
    coordinates.push(...(level ? [x, z] : [Math.abs(normal.getX(at)) > Math.SQRT1_2 ? z : x, y]));
    colours.push(...colour);
  }
  geometry.setAttribute('uv', new Float32BufferAttribute(coordinates, 2));
  return geometry.setAttribute('color', new Float32BufferAttribute(colours, 3));
}

export function bareGeometryOf(shape: Solid): BufferGeometry {
  switch (shape.type) {
    case 'box':
      return shape.rounding ? new RoundedBoxGeometry(...shape.size, 2, shape.rounding) : new BoxGeometry(...shape.size);
    case 'sphere':
      return new SphereGeometry(shape.radius, 18, 12);
    case 'cylinder':
      return new CylinderGeometry(shape.radius, shape.radius, shape.length, 32);
    case 'capsule':
      return new CapsuleGeometry(shape.radius, shape.length, 4, 12);
    case 'floor':
      return new ShapeGeometry(new Outline(shape.outline.map(([x, z]) => new Vector2(x, -z)))).rotateX(-Math.PI / 2);
    case 'marking':
      return ribbon(markingEdges(shape.path, shape.width));
    case 'ribbon':
      return ribbon(shape.left.map((point, index) => [new Vector3(...shape.right[index]), new Vector3(...point)]));
    case 'wall':
      return ribbon(shape.path.map(([x, z]) => [new Vector3(x, 0, z), new Vector3(x, shape.height, z)]));
  }
}

type Rung = readonly [Vector3, Vector3];

function ribbon(rungs: readonly Rung[]): BufferGeometry {
  const corners = rungs.slice(1).flatMap(([c, d], previous) => {
    const [a, b] = rungs[previous];
    return [a, c, b, b, c, d];
  });
  const geometry = new BufferGeometry().setFromPoints(corners);
  geometry.computeVertexNormals();
  return geometry;
}

/** Both edges of a line, mitred at its corners. */
function markingEdges(path: readonly GroundPoint[], width: number): Rung[] {
  const points = path.map(([x, z]) => new Vector3(x, 0, z));
  const closed = points.length > 2 && points[0].distanceTo(points.at(-1)!) < width / 100;
  const [before, after] = closed ? [points.at(-2)!, points[1]] : [points[0], points.at(-1)!];
  return points.map((point, index) => {
    const arriving = new Vector3().subVectors(point, points[index - 1] ?? before).normalize();
    const leaving = new Vector3().subVectors(points[index + 1] ?? after, point).normalize();
    const tangent = new Vector3().addVectors(arriving, leaving).normalize();
    const cosine = Math.max(tangent.dot(arriving), tangent.dot(leaving), MIN_MITRE_COSINE);
    const side = new Vector3(-tangent.z, 0, tangent.x).multiplyScalar(width / 2 / cosine);
    return [point.clone().add(side), point.clone().sub(side)];
  });
}
