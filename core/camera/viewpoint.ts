import { atan2, cos, Quat, sin, Vec3 } from '../math/index.js';
import { POSE_SIZE, type Scene } from '../scene.js';
import type { Camera } from './settings.js';

const DEGREE = Math.PI / 180;
/** In metres. Anything nearer is cut away. */
const NEAR = 0.05;
/** A view without perspective is one from this many times its own span further back. */
const SETBACK = 1000;

/** Where a camera is and how it projects. Lengths in the picture are in samples. */
export class Viewpoint {
  readonly eye = new Vec3();
  /** Looks along its +z, with +y up. */
  readonly orientation = new Quat();
  readonly focalLength: number;
  /** How far `eye` is behind the place that depths are measured from. */
  readonly setback: number;
  readonly near: number;
  readonly far: number;
  /** The body that the camera is inside, and so leaves out. */
  hidden = -1;
  private readonly scratch = new Vec3();

  constructor(
    private readonly camera: Camera,
    private readonly scene: Scene,
  ) {
    const { view, height, samples, fieldOfView, range } = camera;
    const isFlat = view === 'above' || view === 'overhead';
    const halfAngle = (fieldOfView * DEGREE) / 2;
    this.setback = isFlat ? SETBACK * this.span() : 0;
    this.focalLength = height * samples * (isFlat ? SETBACK : cos(halfAngle) / sin(halfAngle) / 2);
    this.near = this.setback + NEAR;
    this.far = this.setback + range;
  }

  /** A player that no body stands for sees from the scene's focus. */
  follow(player: number, poses: Float32Array): void {
    const { camera, scene, eye, orientation, scratch } = this;
    const own = scene.bodies.findIndex((body) => body.player === player);
    const pose = POSE_SIZE * (own < 0 ? scene.camera.focus : own);
    this.hidden = camera.view === 'eye' ? own : -1;

    // Only the body's heading turns the camera, so the horizon stays level.
    scratch.set(0, 0, 1).rotate(orientation.load(poses, pose + 3));
    orientation.set(0, 0, 0, 1).turn(1, this.setback > 0 ? 0 : atan2(scratch.x, scratch.z));
    eye.load(camera.position).rotate(orientation);
    if (camera.view !== 'overhead') eye.add(scratch.load(poses, pose));
    orientation.turn(1, camera.yaw * DEGREE).turn(0, camera.pitch * DEGREE);
    eye.add(scratch.set(0, 0, 1).rotate(orientation), -this.setback);
  }

  /** The metres from the top of a flat view to its bottom. */
  private span(): number {
    const { view, span, width, height, yaw } = this.camera;
    const { area, distance } = this.scene.camera;
    if (span !== undefined || view === 'above') return span ?? distance;
    const [sine, cosine] = [sin, cos].map((ratio) => Math.abs(ratio(yaw * DEGREE)));
    const across = cosine * area[0] + sine * area[1];
    return Math.max(sine * area[0] + cosine * area[1], (across * height) / width);
  }
}
