import type { Camera, Vector3 } from 'three';

/** To x and y from -1 to 1 across the window, and z in metres ahead. Left stays left behind the camera too. */
export function project(point: Vector3, { matrixWorldInverse, projectionMatrix }: Camera): Vector3 {
  const ahead = -point.applyMatrix4(matrixWorldInverse).z;
  return point.setZ(-Math.abs(ahead)).applyMatrix4(projectionMatrix).setZ(ahead);
}
