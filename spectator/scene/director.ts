import { Box3, MathUtils, PerspectiveCamera, Spherical, Vector3, type Object3D } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Scene } from '../../core/scene.js';
import { chaseShot, closeShot, followShot, overheadShot, type Shot, type Subject } from './shots.js';

export type CameraMode = 'follow' | 'overhead' | 'chase' | 'orbit' | 'close';

/** Half of the view at one metre, up and across. A narrow window sees more in height, rather than less in width. */
const MIN_HALF_VIEW = { y: 0.36, x: 0.3 };
/** The time in which the camera covers about two thirds of the way to its shot. */
const LAG_SECONDS = { follow: 0.4, overhead: 0.2, chase: 0.14, close: 0.8 };
/** The camera is at rest once it is within this share of its distance, and this many radians. */
const AT_REST = 0.002;

const wrapped = (angle: number): number => MathUtils.euclideanModulo(angle + Math.PI, 2 * Math.PI) - Math.PI;

/** Moves the camera. Dragging or scrolling hands it to the viewer. */
export class Director {
  readonly camera = new PerspectiveCamera();
  readonly target = new Vector3();
  mode: CameraMode = 'follow';
  /** An index into the subject's players. */
  chased = 0;
  /** Whether the camera travels with its subject, and only eases its angles. A lag would lose a car at speed. */
  keepsUp = false;
  private lastAim?: { readonly subject: string; readonly target: Vector3 };
  private readonly place = new Spherical();
  private readonly orbit: OrbitControls;
  private readonly halfView = { x: 1, y: 1 };
  private readonly subject: Subject;
  /** How far the first player reaches from its middle. */
  private readonly reach: number;
  private started = false;

  constructor(scene: Scene, focus: Object3D, players: readonly Object3D[], canvas: HTMLElement, onDrag: () => void) {
    if (scene.camera.isBoard) this.mode = 'overhead';
    this.subject = { scene, focus, players, halfView: this.halfView };
    this.reach =
      new Box3()
        .setFromObject(players[0] ?? focus)
        .getSize(new Vector3())
        .length() / 2;
    this.orbit = Object.assign(new OrbitControls(this.camera, canvas), {
      target: this.target,
      maxPolarAngle: 0.49 * Math.PI,
      minDistance: scene.camera.distance / 10,
      maxDistance: 4 * Math.max(scene.camera.distance, ...scene.camera.area),
    });
    this.orbit.addEventListener('change', () => {
      this.mode = 'orbit';
      onDrag();
    });
  }

  get distance(): number {
    return this.camera.position.distanceTo(this.target);
  }

  /** The chase camera then follows this player, and the following one keeps it in sight. */
  drive(player: number): void {
    this.chased = player;
    this.subject.driven = this.subject.players[player];
  }

  fit(aspect: number): void {
    const y = Math.max(MIN_HALF_VIEW.y, MIN_HALF_VIEW.x / aspect);
    Object.assign(this.halfView, { x: y * aspect, y });
    Object.assign(this.camera, { aspect, fov: MathUtils.radToDeg(2 * Math.atan(y)) });
  }

  /** Returns whether the camera has further to go. */
  advance(seconds: number): boolean {
    const { mode, camera } = this;
    const moving =
      mode !== 'orbit' && this.approach(this.shot(), this.started ? 1 - Math.exp(-seconds / LAG_SECONDS[mode]) : 1);
    this.started = true;
    camera.near = this.distance / 20;
    camera.far = 2 * this.orbit.maxDistance;
    camera.updateProjectionMatrix();
    return moving;
  }

  /** Takes over another's camera. */
  copy({ mode, chased, camera, target }: Director): void {
    Object.assign(this, { mode, chased });
    this.camera.position.copy(camera.position);
    this.camera.lookAt(this.target.copy(target));
  }

  dispose(): void {
    this.orbit.dispose();
  }

  private shot(): Shot {
    const { mode, subject } = this;
    if (mode === 'chase') return chaseShot(subject, subject.players[this.chased]);
    if (mode === 'close') return closeShot(subject, subject.players[this.chased] ?? subject.focus, this.reach);
    return mode === 'overhead' ? overheadShot(subject) : followShot(subject);
  }

  private carryAlong({ target }: Shot): void {
    const subject = `${this.mode} ${this.chased}`;
    if (this.lastAim?.subject === subject) this.target.add(target).sub(this.lastAim.target);
    this.lastAim = { subject, target };
  }

  private approach(shot: Shot, share: number): boolean {
    const { place, target, camera } = this;
    place.setFromVector3(camera.position.sub(target));
    if (this.keepsUp || this.mode === 'close') this.carryAlong(shot);
    else this.lastAim = undefined;
    const turn = wrapped(shot.theta - place.theta);
    const tilt = shot.phi - place.phi;
    const zoom = shot.radius - place.radius;
    const travel = target.distanceTo(shot.target) + Math.abs(zoom);
    place.set(place.radius + share * zoom, place.phi + share * tilt, place.theta + share * turn);
    camera.position.setFromSpherical(place).add(target.lerp(shot.target, share));
    camera.lookAt(target);
    return (1 - share) * (travel / shot.radius + Math.abs(turn) + Math.abs(tilt)) > AT_REST;
  }
}
