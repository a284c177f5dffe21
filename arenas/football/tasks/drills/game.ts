import type { Humanoid } from '../../../../core/bodies/humanoid/humanoid.js';
import { headingOf } from '../../../../core/bodies/humanoid/heading.js';
import { FRAMES_SIZE } from '../../../../core/bodies/humanoid/kinematics.js';
import { MOTION } from '../../../../core/bodies/humanoid/poses.js';
import { CONTROL_SECONDS, stepsIn } from '../../../../core/bodies/humanoid/rig.js';
import { length2, Vec3 } from '../../../../core/math/index.js';
import { POSE_SIZE } from '../../../../core/scene.js';
import { RestorableGame } from '../../../../core/snapshot.js';
import { rigFor } from '../../../humanoid/tasks/physics.js';
import type { Ball } from '../../rules/ball.js';
import type { DrillName } from '../../rules/drill-names.js';
import { footballOptions, type FootballOptions } from '../../rules/options.js';
import type { Pitch } from '../../rules/pitch.js';
import { RapierPhysics, type Onlooker } from '../../rules/field.js';
import { FootballSimulation } from '../../rules/simulation.js';
import { CUES, cuesShown, type Cues, type Surroundings } from '../../skills/cues.js';
import type { Moving } from '../../rules/ball-path.js';
import { gapToBall, type FootballGame } from '../game.js';
import { showOrder, type Passer } from './sight.js';

export type DrillOptions = Parameters<typeof rigFor>[0] & { seconds: number; giveUp?: boolean };

/** Where a drill is played, and with whom. */
export interface Setting extends Cues {
  /** Whether it is played on a match's pitch. Otherwise no line is near. */
  readonly hasGoals?: boolean;
  /** The first orders of any other players. The same policy plays them all. */
  readonly mates?: readonly DrillName[];
  readonly opponents?: readonly DrillName[];
  /** Is called after each step, and may give new orders. */
  direct?(game: DrillGame): void;
}

const NO_REFEREE = footballOptions.parse({ standUpAfter: 0 });
export const teamsIn = ({ mates = [], opponents = [] }: Setting): [number, number] => [
  1 + mates.length,
  opponents.length,
];
export const groundFor = (setting: Setting): FootballOptions => ({
  ...NO_REFEREE,
  players: teamsIn(setting),
  ...(!setting.hasGoals && { width: 400, length: 400 }),
});

/** It also notes whether the first player has met another in any physics step of the last control step. */
class WatchedPhysics extends RapierPhysics {
  hasCollided = false;

  override advance(actions: Float32Array, onlooker: Onlooker): void {
    this.hasCollided = false;
    super.advance(actions, {
      tick: onlooker.tick,
      followBall: () => {
        onlooker.followBall();
        this.hasCollided ||= this.touchesAnother(0);
      },
    });
  }
}

/** Distances count only after this, so that the player has time to catch up. */
const GRACE_STEPS = stepsIn(3);

/** From this step on, the target moves at this velocity. It first leaps by `leap`. */
export interface Leg {
  readonly step: number;
  readonly velocity: readonly [x: number, z: number];
  readonly leap: readonly [x: number, z: number];
}

const [forward, vector] = [new Vec3(), new Vec3()];

/** One footballer, a ball and a target on the ground. Each other player is one of these too, on the same pitch. */
export class DrillGame extends RestorableGame implements FootballGame {
  readonly stepSeconds = CONTROL_SECONDS;
  readonly play: FootballSimulation;
  readonly pitch: Pitch;
  readonly body: Humanoid;
  readonly ball: Ball;
  /** All the players, of which the first has the drill that is judged. */
  readonly players: readonly DrillGame[];
  readonly target = new Vec3();
  readonly targetVelocity = new Vec3();
  /** Plain data, for snapshots. */
  readonly state = {
    legs: [] as Leg[],
    passers: [] as Passer[],
    /** An order that replaces the drill's own, and the step in which it came. */
    order: null as DrillName | null,
    orderedAt: -1,
    face: null as [x: number, z: number] | null,
    /** Whether it is shown no other player. */
    isBlind: false,
    /** Whatever else a drill must remember. */
    notes: {} as Record<string, number>,
    steps: 0,
    lastStep: 0,
    hasFallen: false,
    /** Whether the first player has touched another. */
    hasCollided: false,
    /** The player's and the ball's distances from the target, summed over the steps that count. */
    sums: { steps: 0, player: 0, ball: 0 },
    /** The nearest that the ball has come to the target, and to the player. */
    nearest: Infinity,
    nearestToPlayer: Infinity,
    touches: 0,
    firstTouchAt: -1,
    stepsSinceTouch: -1,
  };
  protected readonly world: FootballSimulation;
  private readonly physics: WatchedPhysics;
  private readonly underfoot = new Vec3();

  /** `encoders` are those that the policy tells apart. The first player attacks +z. */
  constructor(
    private readonly setting: Setting,
    readonly options: DrillOptions,
    readonly encoders: readonly string[],
    readonly player = 0,
    first?: DrillGame,
  ) {
    super();
    const ground = groundFor(setting);
    const physics = (this.physics =
      first?.physics ?? new WatchedPhysics(ground, rigFor(options), { isFenced: !!setting.hasGoals }));
    this.world = this.play = first?.play ?? new FootballSimulation({ options: ground, seed: 0 }, { physics });
    this.events = this.play.events;
    this.body = this.play.players[player];
    this.ball = this.play.ball;
    this.pitch = this.play.pitch;
    this.state.lastStep = stepsIn(options.seconds);
    const { mates = [], opponents = [] } = setting;
    const others = [...mates, ...opponents].map(
      (name, at) => new DrillGame(CUES[name], options, encoders, at + 1, this),
    );
    this.players = [this, ...others];
    this.aim();
  }

  /** The cues of its present order. */
  get drill(): Cues {
    return this.state.order ? CUES[this.state.order] : this.setting;
  }

  /** The cues that its encoder is shown for that order. */
  get shown(): Cues {
    const { playerDistance: toTarget, gapToBall: toBall, facingBall: facing } = this;
    return cuesShown(this.drill, { toTarget, toBall, facing, ballSpeed: this.ball.velocity.length() });
  }

  get score(): readonly number[] {
    return this.play.score;
  }

  get finished(): boolean {
    return this.state.steps >= this.state.lastStep;
  }

  /** Whether the last step ended in a goal, and so in a kick-off. */
  get hasJustScored(): boolean {
    return this.events.some(({ type }) => type === 'goal');
  }

  get touches(): number {
    return this.state.touches;
  }

  get secondsLeft(): number {
    return (this.state.lastStep - this.state.steps) * CONTROL_SECONDS;
  }

  /** In seconds since its first touch after any other player's. It is negative unless the last touch was its own. */
  get sinceTouch(): number {
    return this.state.stepsSinceTouch * CONTROL_SECONDS;
  }

  /** The player's, on the ground. */
  get place(): Vec3 {
    return this.underfoot.set(this.body.pose[0], 0, this.body.pose[2]);
  }

  /** In its team's frame, as a match's controller has them. */
  get surroundings(): Surroundings {
    const seen = (given: Vec3): Vec3 => this.turned(new Vec3().copy(given));
    const moving = (position: Vec3, velocity: Vec3): Moving => ({ position: seen(position), velocity: seen(velocity) });
    const mate = this.setting.mates && this.players[1];
    return {
      pitch: this.pitch,
      place: seen(this.place),
      ball: moving(this.ball.position, this.ball.velocity),
      mate: mate && moving(mate.place, vector.load(mate.body.motion, MOTION.velocity)),
    };
  }

  /** The player's, over the ground. */
  get speed(): number {
    return length2(this.body.motion[MOTION.velocity], this.body.motion[MOTION.velocity + 2]);
  }

  get facingBall(): number {
    return this.facing(this.ball.position.x, this.ball.position.z);
  }

  get gapToBall(): number {
    return gapToBall(this, this.player);
  }

  /** Over the ground, from the target. */
  get playerDistance(): number {
    return length2(this.body.pose[0] - this.target.x, this.body.pose[2] - this.target.z);
  }

  get ballDistance(): number {
    return length2(this.ball.position.x - this.target.x, this.ball.position.z - this.target.z);
  }

  /** The cosine of the angle between the way that it faces and the way to a place. */
  facing(x: number, z: number): number {
    return vector.set(x, 0, z).subtract(this.place).normalise().dot(headingOf(this.body.pose, forward));
  }

  /** From the target, after the first 3 s. */
  meanDistance(of: 'player' | 'ball'): number {
    return this.state.sums[of] / this.state.sums.steps;
  }

  /** Makes the episode no longer than this. */
  endWithin(seconds: number): void {
    this.state.lastStep = Math.min(this.state.lastStep, stepsIn(seconds));
  }

  /** Gives the player a new order, with a target that stands still. */
  order(name: DrillName, target = this.target): void {
    Object.assign(this.state, { order: name, orderedAt: this.state.steps, legs: [], face: null });
    this.target.copy(target);
    this.targetVelocity.set(0, 0, 0);
    this.aim();
  }

  /** For a drill that finds its own target. */
  aim(): void {
    if (!this.drill.target) return;
    this.drill.target(this.surroundings, this.turned(this.target));
    this.turned(this.target);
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
    this.play.step(actions);
    this.state.hasCollided ||= this.physics.hasCollided;
    for (const player of this.players) player.followStep();
    this.setting.direct?.(this);
  }

  observe(player: number, into: Float32Array, at: number): void {
    showOrder(this.players[player], into, at);
  }

  /** The players, the ball and then the target. */
  poses(into: Float32Array): void {
    this.play.poses(into);
    into.set([this.target.x, 0, this.target.z, 0, 0, 0, 1], this.players.length * FRAMES_SIZE + POSE_SIZE);
  }

  stats(): Record<string, number> {
    return { fell: Number(this.state.hasFallen), touches: this.touches };
  }

  hash(): string {
    return this.play.hash();
  }

  protected plainState(): object[] {
    return this.players.flatMap(({ state, target, targetVelocity }) => [state, target, targetVelocity]);
  }

  /** From the world's frame into its team's, or back. */
  private turned(given: Vec3): Vec3 {
    return this.play.teamOf(this.player) === 0 ? given : given.set(-given.x, given.y, -given.z);
  }

  private followStep(): void {
    const { state, target, targetVelocity, player, play } = this;
    for (const { step, velocity, leap } of state.legs) {
      if (step !== state.steps) continue;
      targetVelocity.set(velocity[0], 0, velocity[1]);
      target.add(vector.set(leap[0], 0, leap[1]));
    }
    target.add(targetVelocity, CONTROL_SECONDS);
    this.aim();
    for (const event of this.events) if (event.type === 'touch' && event.player === player) state.touches++;
    if (state.touches > 0 && state.firstTouchAt < 0) state.firstTouchAt = state.steps + 1;
    state.stepsSinceTouch = play.lastContact.player === player ? state.stepsSinceTouch + 1 : -1;
    state.nearestToPlayer = Math.min(state.nearestToPlayer, this.gapToBall);
    state.hasFallen ||= play.hasFallen(player);
    state.nearest = Math.min(state.nearest, this.ballDistance);
    if (++state.steps <= GRACE_STEPS) return;
    state.sums.steps++;
    state.sums.player += this.playerDistance;
    state.sums.ball += this.ballDistance;
  }
}
