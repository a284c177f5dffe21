import { motorTargets, readHinges, spinOf, turnOf } from '../../../core/bodies/humanoid/hinges.js';
import type { Figure, Ground } from '../../../core/bodies/humanoid/figure.js';
import { FRAMES_SIZE, touchesGround } from '../../../core/bodies/humanoid/kinematics.js';
import { MOTION, standingPose, STILL } from '../../../core/bodies/humanoid/poses.js';
import { BODY_SPECS, PHYSICS_STEPS, SOLVER } from '../../../core/bodies/humanoid/rig.js';
import { POSE } from '../../../core/bodies/humanoid/skeleton.js';
import { Quat } from '../../../core/math/quat.js';
import { Vec3 } from '../../../core/math/vec3.js';
import { POSE_SIZE } from '../../../core/scene.js';
import { pack, unpack } from '../../../core/message-pack.js';
import { Articulation } from './articulation.js';
import { SUBSTEP_SECONDS } from './freedom.js';
import { MEMBERS } from './plan.js';
import type { Segment } from './segment.js';

const SUBSTEPS = PHYSICS_STEPS * SOLVER.substeps;
const STANDING = standingPose();

const solvers: Articulation[] = [];
const vector = new Vec3();
const perAxis = new Float64Array(3);
const rotation = new Quat();

/** A humanoid on flat ground, with physics that is close to Rapier's and many times as fast. It is for training only. */
export class StandIn implements Figure, Ground {
  readonly humanoids = [this];
  readonly pose = new Float64Array(POSE.size);
  readonly motion = new Float64Array(MOTION.size);
  readonly frames = new Float64Array(FRAMES_SIZE);
  readonly angles = this.pose.subarray(POSE.angles);
  readonly speeds = this.motion.subarray(MOTION.speeds);
  /** It holds this body from `beginStep` to `endStep`. */
  readonly solver: Articulation;
  private readonly jointed: readonly Segment[];
  private readonly state: Float64Array;
  private readonly targets = new Float64Array(this.angles.length);
  private limp = false;
  private readonly impulse = new Vec3();
  private shoved?: number;

  /** Bodies that step together need different numbers. */
  constructor(number = 0) {
    this.solver = solvers[number] ??= new Articulation();
    this.jointed = this.solver.segments.slice(1);
    this.state = new Float64Array(this.solver.stateSize);
    this.setPose(STANDING);
  }

  setPose(pose: ArrayLike<number>, motion: ArrayLike<number> = STILL): void {
    const { solver, jointed } = this;
    const [root] = solver.segments;
    solver.load(this.state.fill(0));
    solver.position.load(pose, POSE.position);
    root.turn.load(pose, POSE.rotation).normalise();
    for (let axis = 0; axis < 3; axis++) {
      root.freedoms[axis].speed = motion[MOTION.spin + axis];
      root.freedoms[3 + axis].speed = motion[MOTION.velocity + axis];
    }
    this.pose.set(pose);
    this.motion.set(motion);
    for (const { plan, turn, motors } of jointed) {
      turnOf(plan.link!, this.angles, turn);
      spinOf(plan.link!, this.angles, this.speeds, vector).store(perAxis);
      for (const motor of motors) motor.speed = perAxis[motor.axis];
    }
    this.driveTo(this.angles);
    this.angles.fill(0);
    this.speeds.fill(0);
    solver.locate();
    this.endStep();
  }

  driveTo(angles: ArrayLike<number>, offset = 0): void {
    this.limp = false;
    for (let joint = 0; joint < this.targets.length; joint++) this.targets[joint] = angles[offset + joint];
  }

  goLimp(): void {
    this.limp = true;
  }

  shove(body: number, impulse: Vec3): void {
    this.shoved = body;
    this.impulse.add(impulse);
  }

  touchesGround(body: number): boolean {
    return touchesGround(this.frames, body);
  }

  step(): void {
    this.beginStep();
    for (let substep = 0; substep < SUBSTEPS; substep++) {
      this.prepare();
      this.solver.solve();
    }
    this.endStep();
  }

  beginStep(): void {
    const { solver, jointed } = this;
    solver.load(this.state);
    for (const { plan, motors } of jointed) {
      const targets = motorTargets(plan.link!, this.targets, 0);
      for (const motor of motors) {
        motor.target = targets[motor.axis];
        motor.limp = this.limp;
      }
    }
    solver.locate();
  }

  /** Before each substep's solve. */
  prepare(): void {
    this.solver.prepare();
    if (this.shoved !== undefined) this.takeShove(this.shoved);
  }

  snapshot(): Uint8Array {
    return pack([[...this.state], [...this.targets], this.limp]);
  }

  restore(snapshot: Uint8Array): void {
    const [state, targets, limp] = unpack<[number[], number[], boolean]>(snapshot);
    this.targets.set(targets);
    this.limp = limp;
    this.solver.load(Float64Array.from(state));
    this.solver.locate();
    this.endStep();
  }

  dispose(): void {}

  private takeShove(body: number): void {
    const member = MEMBERS[body];
    const segment = this.solver.segments[member.segment];
    vector.copy(BODY_SPECS[body].centreOfMass).rotate(member.rotation).add(member.position);
    segment.push(vector.rotate(segment.rotation).add(segment.position), this.impulse.scale(1 / SUBSTEP_SECONDS));
    this.impulse.set(0, 0, 0);
    this.shoved = undefined;
  }

  /** Reads the body out of the solver. */
  endStep(): void {
    const { solver, jointed, frames, pose, motion } = this;
    const [root] = solver.segments;
    solver.store(this.state);
    for (let body = 0; body < MEMBERS.length; body++) {
      const member = MEMBERS[body];
      const segment = solver.segments[member.segment];
      vector.copy(member.position).rotate(segment.rotation).add(segment.position).add(solver.position);
      vector.store(frames, body * POSE_SIZE);
      rotation.product(segment.rotation, member.rotation).store(frames, body * POSE_SIZE + POSE.rotation);
    }
    for (let i = 0; i < POSE_SIZE; i++) pose[i] = frames[i];
    root.velocity.store(motion, MOTION.velocity);
    root.spin.store(motion, MOTION.spin);
    for (const { plan, turn, motors } of jointed) {
      perAxis.fill(0);
      for (const motor of motors) perAxis[motor.axis] = motor.speed;
      readHinges(plan.link!, turn, vector.load(perAxis), this.angles, this.speeds);
    }
  }
}
