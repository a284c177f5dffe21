import { Quaternion, Vector3, type Object3D } from 'three';
import type { POSE_SIZE } from '../../core/scene.js';
import type { Frame, MatchDescription } from '../../server/wire.js';

export const FLOATS_PER_POSE: typeof POSE_SIZE = 7;
/** Nothing travels this many camera distances in a second, unless the referee puts it there. */
const TELEPORT_SPEED = 4;

/** An instant between two frames. */
export interface Blend {
  readonly from: Frame;
  readonly to: Frame;
  /** From 0 to 1. */
  readonly share: number;
}

/** Copies, because the bytes need not be aligned. */
export const floatsOf = ({ poses }: Frame): Float32Array => new Float32Array(new Uint8Array(poses).buffer);

const position = new Vector3();
const rotation = new Quaternion();

/**
 * `bodies` stand for the scene's, from its `first` on. When any is teleported, all of them hold still until the next
 * frame rather than slide there.
 */
export function placeBodies(
  bodies: readonly Object3D[],
  { from, to, share }: Blend,
  view: MatchDescription,
  first = 0,
): void {
  const [before, after] = [floatsOf(from), floatsOf(to)];
  const seconds = (to.step - from.step) * view.stepSeconds;
  const longestMove = view.scene.camera.distance * Math.min(1, TELEPORT_SPEED * seconds);
  let teleported = false;
  bodies.forEach((body, index) => {
    const at = (first + index) * FLOATS_PER_POSE;
    body.position.fromArray(before, at);
    body.quaternion.fromArray(before, at + 3);
    teleported ||= body.position.distanceTo(position.fromArray(after, at)) > longestMove;
  });
  if (teleported) return;
  bodies.forEach((body, index) => {
    const at = (first + index) * FLOATS_PER_POSE;
    body.position.lerp(position.fromArray(after, at), share);
    body.quaternion.slerp(rotation.fromArray(after, at + 3), share);
  });
}
