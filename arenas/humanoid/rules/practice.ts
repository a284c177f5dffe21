import { bytesOf, floatsOf, pack, unpack } from '../../../core/message-pack.js';
import type { GameEvent, Simulation } from '../../../core/arena.js';
import type { Humanoid } from '../../../core/bodies/humanoid/humanoid.js';
import { headingOf } from '../../../core/bodies/humanoid/heading.js';
import { FRAMES_SIZE } from '../../../core/bodies/humanoid/kinematics.js';
import { standingPose } from '../../../core/bodies/humanoid/poses.js';
import { CONTROL_SECONDS, type Rig } from '../../../core/bodies/humanoid/rig.js';
import { bodyIndex } from '../../../core/bodies/humanoid/skeleton.js';
import { Turf } from '../../../core/bodies/humanoid/turf.js';
import { atan2, hashNumbers, Vec3 } from '../../../core/math/index.js';
import { POSE_SIZE } from '../../../core/scene.js';
import { Gauges } from './gauges.js';
import { observe } from './observation.js';
import { Reference } from './reference.js';

export const CHEST = bodyIndex('thorax');
/** In metres along x. */
const GHOST_ASIDE = 1;
/** A body that has stood for so many steps has finished getting up. */
const STEPS_TO_SETTLE = 20;

/** A level impulse on the chest, in N s, before the given step. */
export interface Shove {
  readonly step: number;
  readonly x: number;
  readonly z: number;
}

const impulse = new Vec3();
const facing = new Vec3();

function standingWhere(pose: Float64Array): Float32Array {
  headingOf(pose, facing);
  return Float32Array.from(standingPose(pose[0], pose[2], atan2(facing.x, facing.z)));
}

/** One humanoid and the motion that it is to follow. Until it is given one, that is to stand where it is. */
export class Practice<Settings = unknown> implements Simulation {
  readonly score = [0];
  readonly events: readonly GameEvent[] = [];
  readonly turf: Turf;
  readonly body: Humanoid;
  readonly gauges = new Gauges();
  reference: Reference;
  shoves: readonly Shove[] = [];
  steps = 0;
  /** A steady pull upwards on the chest, in N. */
  lift = 0;
  /** While it is, its reference is to stand wherever it has got to. */
  isRising = false;

  constructor(
    readonly options: Settings,
    /** The step after which it is finished. */
    public lastStep: number,
    rig: Rig,
  ) {
    this.turf = new Turf(1, rig);
    [this.body] = this.turf.humanoids;
    this.reference = new Reference(Float32Array.from(this.body.pose));
    this.gauges.read(this);
  }

  get finished(): boolean {
    return this.steps >= this.lastStep;
  }

  /** Call it before the first step, once the body is in place. `poses` has one for each step. */
  follow(poses: Float32Array): void {
    this.reference = new Reference(poses);
    this.gauges.read(this);
  }

  /** In place of `follow`, for a body that is to get up. */
  rise(): void {
    this.isRising = true;
    this.follow(standingWhere(this.body.pose));
  }

  step(actions: Float32Array): void {
    if (this.lift > 0) this.body.shove(CHEST, impulse.set(0, this.lift * CONTROL_SECONDS, 0));
    for (const { step, x, z } of this.shoves) if (step === this.steps) this.body.shove(CHEST, impulse.set(x, 0, z));
    this.body.driveTo(actions);
    this.turf.step();
    this.steps++;
    this.isRising &&= this.gauges.state.standingSteps < STEPS_TO_SETTLE;
    if (this.isRising) this.reference.hold(standingWhere(this.body.pose));
    this.gauges.read(this);
  }

  observe(_: number, into: Float32Array, offset: number): void {
    observe(this, into, offset);
  }

  /** The body, and then its reference, set a little aside. */
  poses(into: Float32Array): void {
    into.set(this.body.frames);
    into.set(this.reference.framesAt(this.steps), FRAMES_SIZE);
    for (let x = FRAMES_SIZE; x < 2 * FRAMES_SIZE; x += POSE_SIZE) into[x] += GHOST_ASIDE;
  }

  /**
   * - `error`: the mean distance of the bodies from the reference's, in m, with the roots put together.
   * - `rootError`: the root's distance from the reference's, in m.
   * - `footSlip`: the speed of toes that are on the ground, in m/s.
   * - `jerk`: the mean over the bodies, in m/s³.
   * - `speed`: the root's, over the ground, in m/s.
   */
  stats(): Record<'error' | 'rootError' | 'footSlip' | 'jerk' | 'speed', number> {
    const { sums } = this.gauges.state;
    return {
      error: sums.error / this.steps,
      rootError: sums.rootError / this.steps,
      footSlip: sums.slip / sums.plantedToes,
      jerk: sums.jerk / sums.jerkSteps,
      speed: sums.distance / (this.steps * CONTROL_SECONDS),
    };
  }

  hash(): string {
    return hashNumbers(this.body.frames, this.body.motion, Int32Array.of(this.steps));
  }

  snapshot(): Uint8Array {
    const { steps, lastStep, shoves, lift, isRising } = this;
    const own = { steps, lastStep, shoves, lift, isRising };
    return pack([
      this.turf.snapshot(),
      bytesOf(this.reference.poses),
      this.gauges.state,
      [...this.gauges.history],
      own,
    ]);
  }

  restore(snapshot: Uint8Array): void {
    const [turf, poses, gauges, history, own] = unpack<[Uint8Array, Uint8Array, object, number[], object]>(snapshot);
    this.turf.restore(turf);
    Object.assign(this.gauges.state, gauges);
    this.gauges.history.set(history);
    Object.assign(this, own, { reference: new Reference(floatsOf(poses)) });
  }

  dispose(): void {
    this.turf.dispose();
  }
}
