import type { GameEvent, Simulation } from '../../../../core/arena.js';
import type { Figure } from '../../../../core/bodies/humanoid/figure.js';
import { isDown } from '../../../../core/bodies/humanoid/footing.js';
import { asFaced, headingOf } from '../../../../core/bodies/humanoid/heading.js';
import { FRAMES_SIZE } from '../../../../core/bodies/humanoid/kinematics.js';
import { observeBody } from '../../../../core/bodies/humanoid/proprioception.js';
import { CONTROL_SECONDS, stepsIn } from '../../../../core/bodies/humanoid/rig.js';
import { POSE } from '../../../../core/bodies/humanoid/skeleton.js';
import type { Ball } from '../../rules/ball.js';
import { storeLevel } from '../../rules/observation.js';
import type { FootballSimulation } from '../../rules/simulation.js';
import { hashNumbers } from '../../../../core/math/hash.js';
import { length2 } from '../../../../core/math/scalar.js';
import { Vec3 } from '../../../../core/math/vec3.js';
import { POSE_SIZE } from '../../../../core/scene.js';
import { restoreFrom, snapshotOf } from '../../../../core/snapshot.js';
import { DRILL_AT } from '../../skills/layout.js';
import { DRILLS, FORESIGHT, type DrillName } from '../../skills/names.js';

/** Distances count only after this, so that the player has time to catch up. */
const GRACE_STEPS = stepsIn(3);

/** From this step on, the target moves at this velocity. It first leaps by `leap`. */
export interface Leg {
  readonly step: number;
  readonly velocity: readonly [x: number, z: number];
  readonly leap: readonly [x: number, z: number];
}

const forward = new Vec3();
const vector = new Vec3();

const turned = (given: Vec3): Vec3 => asFaced(given, forward, vector);

/** One footballer, a ball and a target on the ground. */
export class Drill<Settings = unknown> implements Simulation {
  readonly events: readonly GameEvent[] = [];
  readonly body: Figure;
  readonly ball: Ball;
  readonly target = new Vec3();
  readonly targetVelocity = new Vec3();
  /** Plain data, for snapshots. */
  readonly state = {
    legs: [] as Leg[],
    steps: 0,
    hasFallen: false,
    /** The player's and the ball's distances from the target, summed over the steps that count. */
    sums: { steps: 0, player: 0, ball: 0 },
    /** The nearest that the ball has come to the target. */
    nearest: Infinity,
  };

  constructor(
    readonly name: DrillName,
    readonly options: Settings,
    readonly pitch: FootballSimulation,
    public lastStep: number,
  ) {
    [this.body] = pitch.players;
    this.ball = pitch.ball;
  }

  get score(): readonly number[] {
    return this.pitch.score;
  }

  get finished(): boolean {
    return this.state.steps >= this.lastStep;
  }

  get touches(): number {
    return this.pitch.stats(0).touches;
  }

  /** Over the ground, from the target. */
  get playerDistance(): number {
    return length2(this.body.pose[0] - this.target.x, this.body.pose[2] - this.target.z);
  }

  get ballDistance(): number {
    return length2(this.ball.position.x - this.target.x, this.ball.position.z - this.target.z);
  }

  /** The target's mean velocity over the drill's foresight. */
  foreseenVelocity(into: Vec3): Vec3 {
    const { legs, steps } = this.state;
    const span = stepsIn(FORESIGHT[this.name]);
    into.set(0, 0, 0);
    for (let index = 0; index < legs.length; index++) {
      const { step, velocity } = legs[index];
      const share = (Math.min(legs[index + 1]?.step ?? Infinity, steps + span) - Math.max(step, steps)) / span;
      if (share > 0) into.set(into.x + share * velocity[0], 0, into.z + share * velocity[1]);
    }
    return into;
  }

  step(actions: Float32Array): void {
    const { state, target, targetVelocity } = this;
    for (const { step, velocity, leap } of state.legs) {
      if (step !== state.steps) continue;
      targetVelocity.set(velocity[0], 0, velocity[1]);
      target.add(vector.set(leap[0], 0, leap[1]));
    }
    target.add(targetVelocity, CONTROL_SECONDS);
    this.pitch.step(actions);
    state.hasFallen ||= isDown(this.body);
    state.nearest = Math.min(state.nearest, this.ballDistance);
    if (++state.steps <= GRACE_STEPS) return;
    state.sums.steps++;
    state.sums.player += this.playerDistance;
    state.sums.ball += this.ballDistance;
  }

  observe(_: number, into: Float32Array, at: number): void {
    const { body, ball } = this;
    observeBody(body, into, at);
    headingOf(body.pose, forward);
    this.seen(ball.position).store(into, at + DRILL_AT.ball);
    turned(ball.velocity).store(into, at + DRILL_AT.ballVelocity);
    storeLevel(this.seen(this.target), into, at + DRILL_AT.target);
    storeLevel(turned(this.foreseenVelocity(vector)), into, at + DRILL_AT.targetVelocity);
    for (let drill = 0; drill < DRILLS.length; drill++) {
      into[at + DRILL_AT.drill + drill] = Number(DRILLS[drill] === this.name);
    }
  }

  /** The player, the ball and then the target. */
  poses(into: Float32Array): void {
    into.set(this.body.frames);
    this.ball.position.store(into, FRAMES_SIZE);
    this.ball.rotation.store(into, FRAMES_SIZE + POSE.rotation);
    into.set([this.target.x, 0, this.target.z, 0, 0, 0, 1], FRAMES_SIZE + POSE_SIZE);
  }

  stats(): Record<string, number> {
    return { fell: Number(this.state.hasFallen), touches: this.touches };
  }

  hash(): string {
    const { x, y, z } = this.ball.position;
    return hashNumbers(this.body.frames, this.body.motion, Float64Array.of(x, y, z, this.state.steps));
  }

  snapshot(): Uint8Array {
    return snapshotOf(this.pitch, this.plainState());
  }

  restore(snapshot: Uint8Array): void {
    restoreFrom(snapshot, this.pitch, this.plainState());
  }

  dispose(): void {
    this.pitch.dispose();
  }

  private plainState(): object[] {
    return [this.state, this.target, this.targetVelocity];
  }

  private seen({ x, y, z }: Vec3): Vec3 {
    return turned(vector.set(x - this.body.pose[0], y, z - this.body.pose[2]));
  }
}
