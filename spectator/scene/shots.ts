// Where each camera would like to be. The director takes it there smoothly.
import { MathUtils, Vector3, type Object3D } from 'three';
import type { Scene } from '../../core/scene.js';

/** A camera's place on a sphere around what it looks at. Angles are radians, as in three.js's `Spherical`. */
export interface Shot {
  readonly target: Vector3;
  readonly radius: number;
  /** From straight above. */
  readonly phi: number;
  /** From +z towards +x. */
  readonly theta: number;
}

export interface Subject {
  readonly scene: Scene;
  readonly focus: Object3D;
  readonly players: readonly Object3D[];
  /** The player that the viewer drives. */
  driven?: Object3D;
  /** Half of what the camera sees across and up, at a distance of one metre. */
  readonly halfView: { readonly x: number; readonly y: number };
}

const FOLLOW = { phi: 1.12, maxZoomOut: 3, margin: 1.25, pullOfPlayers: 0.3, shareFramed: 0.25 };
const OVERHEAD = { phi: 0.001, margin: 1.22 };
const CHASE = { phi: 1.36, radius: 0.3, lift: 0.06, tallest: 1.2 };
/** A figure is as good as `reach` metres from its middle to its head and to its feet. */
const CLOSE = { phi: 1.42, reach: 1, margin: 1.3 };

/** Beside the longer side, such that the first team's end is on the left. A board is seen from its foot. */
export const sidelineOf = ({ camera: { area, isBoard } }: Scene): number =>
  isBoard ? Math.PI : area[1] >= area[0] ? -Math.PI / 2 : 0;

export function nearestFirst(bodies: readonly Object3D[], { position }: Object3D): Object3D[] {
  return bodies.toSorted((a, b) => a.position.distanceTo(position) - b.position.distanceTo(position));
}

/** As on television: from the side, and far enough back to show the players nearest to the focus, and the viewer's own. */
export function followShot({ scene, focus, players, driven, halfView }: Subject): Shot {
  const nearest = nearestFirst(players, focus).slice(0, Math.max(2, FOLLOW.shareFramed * players.length));
  const framed = [...new Set([focus, driven ?? focus, ...nearest])].map(({ position }) => position);
  const middle = framed.reduce((sum, place) => sum.add(place), new Vector3()).divideScalar(framed.length);
  const target = focus.position.clone().lerp(middle, FOLLOW.pullOfPlayers);
  // Without players there is no game to keep level with, and figures are seen best at an angle.
  const theta = scene.camera.bearing ?? sidelineOf(scene) + (players.length > 0 ? 0 : Math.PI / 4);
  const needed = framed.map((place) => {
    const { x, z } = place.clone().sub(target).applyAxisAngle(focus.up, -theta);
    return Math.max(Math.abs(x) / halfView.x, (Math.abs(z) * Math.cos(FOLLOW.phi)) / halfView.y) + z;
  });
  const { distance } = scene.camera;
  const radius = MathUtils.clamp(FOLLOW.margin * Math.max(...needed), distance, FOLLOW.maxZoomOut * distance);
  return { target, radius, phi: FOLLOW.phi, theta };
}

/** The whole area, turned to fit the window unless it is a board. */
export function overheadShot({ scene, halfView }: Subject): Shot {
  const { area, isBoard } = scene.camera;
  const [short, long] = area.toSorted((a, b) => a - b);
  const upright = !isBoard && halfView.y > halfView.x;
  const [across, up] = isBoard ? area : upright ? [short, long] : [long, short];
  const radius = (OVERHEAD.margin * Math.max(across / halfView.x, up / halfView.y)) / 2;
  return { target: new Vector3(), radius, phi: OVERHEAD.phi, theta: sidelineOf(scene) - (upright ? Math.PI / 2 : 0) };
}

/** The angle of a camera behind a body. Its side stays level when it leans or falls on its face, which its front does not. */
function behind({ quaternion }: Object3D): number {
  const side = new Vector3(1, 0, 0).applyQuaternion(quaternion);
  return Math.atan2(side.z, -side.x);
}

export function chaseShot({ scene }: Subject, player: Object3D): Shot {
  const { distance } = scene.camera;
  const target = player.position.clone().addScaledVector(player.up, CHASE.lift * distance);
  const radius = Math.max(CHASE.radius * distance, 5 * Math.min(player.position.y, CHASE.tallest));
  return { target, radius, phi: CHASE.phi, theta: behind(player) };
}

/** From the player's right, with the whole of it in view. The camera does not bob with a runner, or sink with one who falls. */
export function closeShot({ halfView }: Subject, player: Object3D, reach: number): Shot {
  const target = player.position.clone().setY(Math.max(player.position.y, CLOSE.reach));
  const radius = (CLOSE.margin * Math.max(reach, CLOSE.reach)) / halfView.y;
  return { target, radius, phi: CLOSE.phi, theta: behind(player) + Math.PI / 2 };
}
