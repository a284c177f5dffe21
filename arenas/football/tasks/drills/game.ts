import type { Humanoid } from '../../../../core/bodies/humanoid/humanoid.js';
import { asFaced, headingOf } from '../../../../core/bodies/humanoid/heading.js';
import { FRAMES_SIZE } from '../../../../core/bodies/humanoid/kinematics.js';
import { MOTION } from '../../../../core/bodies/humanoid/poses.js';
import { observeBody } from '../../../../core/bodies/humanoid/proprioception.js';
import { CONTROL_SECONDS, stepsIn } from '../../../../core/bodies/humanoid/rig.js';
import type { Ball } from '../../rules/ball.js';
import { storeLevel } from '../../rules/observation.js';
import { footballOptions, type FootballOptions } from '../../rules/options.js';
import type { Pitch } from '../../rules/pitch.js';
import { FootballSimulation } from '../../rules/simulation.js';
import { length2, Vec3 } from '../../../../core/math/index.js';
import { POSE_SIZE } from '../../../../core/scene.js';
import { RestorableGame } from '../../../../core/snapshot.js';
import { DRILL_AT } from '../../skills/layout.js';
import { rigFor } from '../../../humanoid/tasks/physics.js';
import { gapToBall, type FootballGame } from '../game.js';
import type { Cues } from './cues.js';

export type DrillOptions = Parameters<typeof rigFor>[0] & { seconds: number; giveUp?: boolean };

const NO_REFEREE = footballOptions.parse({ players: [1, 0], standUpAfter: 0 });
export const groundFor = ({ hasGoals }: Cues): FootballOptions =>
  hasGoals ? NO_REFEREE : { ...NO_REFEREE, width: 400, length: 400 };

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
export class DrillGame extends RestorableGame implements FootballGame {
  readonly stepSeconds = CONTROL_SECONDS;
  readonly play: FootballSimulation;
  readonly pitch: Pitch;
  readonly body: Humanoid;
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
    /** The nearest that the ball has come to the target, and to the player. */
    nearest: Infinity,
    nearestToPlayer: Infinity,
    stepsSinceTouch: -1,
  };
  lastStep: number;
  protected readonly world: FootballSimulation;
  private readonly underfoot = new Vec3();

  /** `names` are those of all the policy's drills. The player attacks +z. */
  constructor(
    readonly drill: Cues,
    readonly options: DrillOptions,
    private readonly names: readonly string[],
  ) {
    super();
    this.world = this.play = new FootballSimulation({ options: groundFor(drill), seed: 0 }, { rig: rigFor(options) });
    this.events = this.play.events;
    [this.body] = this.play.players;
    this.ball = this.play.ball;
    this.pitch = this.play.pitch;
    this.lastStep = stepsIn(options.seconds);
    this.aim();
  }

  get score(): readonly number[] {
    return this.play.score;
  }

  get finished(): boolean {
    return this.state.steps >= this.lastStep;
  }

  get touches(): number {
    return this.play.stats(0).touches;
  }

  get secondsLeft(): number {
    return (this.lastStep - this.state.steps) * CONTROL_SECONDS;
  }

  /** In seconds since the first touch, and negative before it. */
  get sinceTouch(): number {
    return this.state.stepsSinceTouch * CONTROL_SECONDS;
  }

  /** The player's, on the ground. */
  get place(): Vec3 {
    return this.underfoot.set(this.body.pose[0], 0, this.body.pose[2]);
  }

  /** The player's, over the ground. */
  get speed(): number {
    return length2(this.body.motion[MOTION.velocity], this.body.motion[MOTION.velocity + 2]);
  }

  /** The cosine of the angle between the way that it faces and the way to the ball. */
  get facingBall(): number {
    headingOf(this.body.pose, forward);
    return this.seen(this.ball.position).z / (this.gapToBall || 1);
  }

  get gapToBall(): number {
    return gapToBall(this, 0);
  }

  /** Over the ground, from the target. */
  get playerDistance(): number {
    return length2(this.body.pose[0] - this.target.x, this.body.pose[2] - this.target.z);
  }

  get ballDistance(): number {
    return length2(this.ball.position.x - this.target.x, this.ball.position.z - this.target.z);
  }

  /** From the target, after the first 3 s. */
  meanDistance(of: 'player' | 'ball'): number {
    return this.state.sums[of] / this.state.sums.steps;
  }

  /** Makes the episode no longer than this. */
  endWithin(seconds: number): void {
    this.lastStep = Math.min(this.lastStep, stepsIn(seconds));
  }

  /** For a drill that finds its own target. */
  aim(): void {
    this.drill.target?.(this, this.target);
  }

  /** The target's mean velocity over the drill's foresight. */
  foreseenVelocity(into: Vec3): Vec3 {
    const { legs, steps } = this.state;
    const span = stepsIn(this.drill.foresight ?? 0);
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
    this.play.step(actions);
    this.aim();
    if (this.touches > 0) state.stepsSinceTouch++;
    state.nearestToPlayer = Math.min(state.nearestToPlayer, this.gapToBall);
    state.hasFallen ||= this.play.hasFallen(0);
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
    this.names.forEach((name, index) => (into[at + DRILL_AT.drill + index] = Number(name === this.drill.name)));
  }

  /** The player, the ball and then the target. */
  poses(into: Float32Array): void {
    this.play.poses(into);
    into.set([this.target.x, 0, this.target.z, 0, 0, 0, 1], FRAMES_SIZE + POSE_SIZE);
  }

  stats(): Record<string, number> {
    return { fell: Number(this.state.hasFallen), touches: this.touches };
  }

  hash(): string {
    return this.play.hash();
  }

  protected plainState(): object[] {
    return [this.state, this.target, this.targetVelocity];
  }

  private seen({ x, y, z }: Vec3): Vec3 {
    return turned(vector.set(x - this.body.pose[0], y, z - this.body.pose[2]));
  }
}
