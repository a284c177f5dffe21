import { ORDER_SECONDS } from '../skills/controller.js';
import { ORDER_LAYOUT, STEPS_PER_ORDER } from '../skills/orders.js';
import type { GameEvent, Setup } from '../../../core/arena.js';
import { asFaced, headingOf } from '../../../core/bodies/humanoid/heading.js';
import { forwardKinematics, FRAMES_SIZE } from '../../../core/bodies/humanoid/kinematics.js';
import { MOTION, standingPose } from '../../../core/bodies/humanoid/poses.js';
import { CONTROL_SECONDS, PHYSICS_STEPS, stepsIn } from '../../../core/bodies/humanoid/rig.js';
import { POSE } from '../../../core/bodies/humanoid/skeleton.js';
import { Ball, BALL_RADIUS } from '../rules/ball.js';
import { OBSERVED, observePlay, type Play } from '../rules/observation.js';
import { FORMATIONS } from '../rules/formations.js';
import { teamsOf } from '../rules/options.js';
import { pitchOf, type Pitch } from '../rules/pitch.js';
import { kickOffPose } from '../rules/referee.js';
import { FootballScorer } from '../rules/scorer.js';
import { hashNumbers } from '../../../core/math/hash.js';
import { Quat } from '../../../core/math/quat.js';
import { Random } from '../../../core/math/random.js';
import { Vec3 } from '../../../core/math/vec3.js';
import { startScenario, type ScenarioJudge } from '../../../core/scenario/scenario.js';
import { staging } from '../rules/staging.js';
import { LooseBall } from './loose-ball.js';
import type { TeamGame, TeamOptions } from '../tasks/team/game.js';
import { loadFate } from './load-sketch.js';
import { NOISE_SIZE, OUTCOME } from './network.js';
import { PointPlayer } from './runner.js';
import { sense, SENSES, wayOf } from './senses.js';

/** Keeps a draw within seven scales of its mean. */
const NOISE_MARGIN = 0.001;
/** In m/s. The network has seen nobody run faster, and beyond what it has seen it may run away. */
const TOP_SPEED = 5;
/** In m/s: the most by which a running pelvis sways about its mean velocity. */
const SWAY = 0.6;
/** The share of a rolling ball's spin with which a struck one goes as far as a real one. */
const STRUCK_SPIN = 0.6;

const AT_REST = new Vec3();
const [vector, velocity, facing] = Array.from({ length: 3 }, () => new Vec3());
const rotation = new Quat();

/** Into the world's frame, from that of something that faces `forward`. */
const unfaced = (x: number, z: number, forward: Vec3, into: Vec3): Vec3 =>
  into.set(x * forward.z + z * forward.x, 0, z * forward.z - x * forward.x);

/** Football's rules and ball, with points for players, which a network moves as real ones did. It is for training only. */
export class Sketch implements TeamGame {
  readonly play = this;
  readonly pitch: Pitch;
  readonly teams: readonly number[];
  /** Their poses and motions have only the root's part. */
  readonly players: Play['players'];
  readonly ball: Ball;
  /** There are no latents here. */
  readonly divergences: Float32Array;
  private readonly physics = new LooseBall();
  private readonly scorer: FootballScorer;
  private readonly scenario?: ScenarioJudge;
  private readonly random: Random;
  private readonly options: TeamOptions;
  private readonly runners: readonly PointPlayer[];
  private readonly inputs: Record<'senses' | 'noise', Float32Array>;
  private readonly lastStep: number;
  private steps = 0;

  constructor({ options, seed }: Setup<TeamOptions>) {
    this.teams = teamsOf(options);
    const length = this.teams[0] + this.teams[1];
    this.options = options;
    this.random = new Random(seed);
    this.pitch = pitchOf(options);
    this.runners = Array.from({ length }, (_, player) => new PointPlayer(this.pitch, Number(player >= this.teams[0])));
    this.players = this.runners.map(() => ({
      pose: new Float64Array(POSE.angles),
      motion: new Float64Array(MOTION.spin),
    }));
    this.inputs = { senses: new Float32Array(length * SENSES.size), noise: new Float32Array(length * NOISE_SIZE) };
    this.divergences = new Float32Array(this.players.length).fill(NaN);
    this.ball = new Ball(this.physics, this.pitch);
    this.scorer = new FootballScorer(this.teams, this.pitch);
    this.lastStep = stepsIn(options.seconds);
    this.kickOff();
    this.scenario = startScenario(staging, this, { options, seed });
  }

  get score(): readonly number[] {
    return this.scorer.state.score;
  }

  get events(): readonly GameEvent[] {
    return this.scorer.events;
  }

  get lastContact(): TeamGame['play']['lastContact'] {
    return this.scorer.state.last;
  }

  get secondsLeft(): number {
    return (this.lastStep - this.steps) * CONTROL_SECONDS;
  }

  get seconds(): number {
    return this.steps * CONTROL_SECONDS;
  }

  get finished(): boolean {
    return this.steps >= this.lastStep || !!this.scenario?.isOver();
  }

  teamOf = (player: number): number => this.scorer.teamOf(player);
  hasFallen = (player: number): boolean => this.runners[player].hasFallen;
  stats = (team: number): Record<string, number> => ({
    ...this.scorer.state.stats[team],
    ...this.scenario?.stats(team),
  });

  placePlayer(player: number, pose: ArrayLike<number>, motion?: ArrayLike<number>): void {
    const runner = this.runners[player];
    this.players[player].pose.set(Array.from(pose).slice(0, POSE.angles));
    runner.kickOff(vector.set(pose[0], 0, pose[2]), headingOf(pose, facing));
    if (motion) runner.earlierVelocity.copy(runner.velocity.load(motion));
    this.show(player);
  }

  placeBall(position: Vec3, velocity = AT_REST): void {
    this.ball.place(position, velocity);
    this.scorer.ballPlaced();
  }

  async step(orders: Float32Array): Promise<void> {
    const { runners, inputs, scorer, ball } = this;
    scorer.events.length = 0;
    runners.forEach((runner, player) => runner.receive(orders, player * ORDER_LAYOUT.size));
    runners.forEach((runner, player) => sense(runner, runners, ball, inputs.senses, player * SENSES.size));
    for (let at = 0; at < inputs.noise.length; at++)
      inputs.noise[at] = this.random.between(NOISE_MARGIN, 1 - NOISE_MARGIN);
    const { outcomes } = await (await loadFate(this.options))(inputs);

    this.steps = Math.min(this.steps + STEPS_PER_ORDER, this.lastStep);
    const striker = this.strikerIn(outcomes);
    for (let tick = 0; tick < STEPS_PER_ORDER * PHYSICS_STEPS; tick++) scorer.tick();
    for (let step = 0; step < STEPS_PER_ORDER; step++) this.physics.roll(CONTROL_SECONDS);
    if (striker !== undefined) this.strike(striker, outcomes);
    ball.keepInPlay();
    for (let player = 0; player < runners.length; player++) this.move(player, outcomes, player === striker);
    if (ball.scoringTeam === undefined) return;
    scorer.goal(ball.scoringTeam);
    if (!this.scenario?.isOver()) this.kickOff();
  }

  /** Of the body's own fields, only `velocity` is filled in. */
  observe(player: number, into: Float32Array, at: number): void {
    const { motion } = this.players[player];
    into.fill(0, at, at + OBSERVED.position);
    asFaced(vector.load(motion), this.runners[player].facing, vector).store(into, at + OBSERVED.velocity);
    observePlay(this, player, into, at);
  }

  /** The players glide about, standing. */
  poses(into: Float32Array): void {
    const [whole, frames] = [standingPose(), new Float64Array(FRAMES_SIZE)];
    this.players.forEach(({ pose }, player) => {
      whole.set(pose);
      forwardKinematics(whole, frames);
      into.set(frames, player * FRAMES_SIZE);
    });
    const { x, y, z } = this.ball.position;
    into.set([x, y, z, 0, 0, 0, 1], this.players.length * FRAMES_SIZE);
  }

  hash(): string {
    const { x, z } = this.ball.position;
    return hashNumbers(...this.players.map(({ pose }) => pose), Float64Array.of(x, z, this.steps, ...this.score));
  }

  snapshot(): never {
    throw new Error('A sketch has no snapshots.');
  }

  restore = this.snapshot;

  dispose(): void {}

  /** One of those that the ball meets. */
  private strikerIn(outcomes: Float32Array): number | undefined {
    let [striker, met] = [undefined as number | undefined, 0];
    for (let player = 0; player < this.runners.length; player++) {
      if (outcomes[player * OUTCOME.size + OUTCOME.metBall] && this.random.below(++met) === 0) striker = player;
    }
    return striker;
  }

  /** As if half way through the step that the ball has just rolled. */
  private strike(player: number, outcomes: Float32Array): void {
    const { state } = this.physics;
    const at = player * OUTCOME.size + OUTCOME.ball;
    unfaced(outcomes[at], outcomes[at + 1], wayOf(this.runners[player], this.ball, facing), velocity);
    state.position.add(vector.copy(velocity).subtract(state.velocity), ORDER_SECONDS / 2);
    state.velocity.copy(velocity);
    state.spin.set(velocity.z, 0, -velocity.x).scale(STRUCK_SPIN / BALL_RADIUS);
    this.scorer.contact(player, state);
  }

  private move(player: number, outcomes: Float32Array, metBall: boolean): void {
    const runner = this.runners[player];
    const at = player * OUTCOME.size;
    const [hadFallen, turn] = [runner.hasFallen, outcomes[at + OUTCOME.turn]];
    unfaced(outcomes[at], outcomes[at + 1], runner.facing, velocity).add(runner.velocity);
    velocity.scale(Math.min(1, TOP_SPEED / velocity.length()));
    unfaced(Math.sin(turn), Math.cos(turn), runner.facing, facing);
    runner.move(velocity, facing, runner.isDown !== Boolean(outcomes[at + OUTCOME.changesFooting]), metBall);
    if (runner.hasFallen !== hadFallen) this.scorer.count(hadFallen ? 'getUp' : 'fall', player);
    this.scorer.travelled(player, velocity.length() * ORDER_SECONDS);
    this.show(player);
  }

  private show(player: number): void {
    const [runner, { pose, motion }] = [this.runners[player], this.players[player]];
    const sway = SWAY * Math.min(1, runner.velocity.length());
    [pose[0], pose[2]] = [runner.place.x, runner.place.z];
    rotation.identity().turn(1, Math.atan2(runner.facing.x, runner.facing.z)).store(pose, POSE.rotation);
    vector.set(this.random.between(-sway, sway), 0, this.random.between(-sway, sway));
    vector.add(runner.velocity).store(motion, MOTION.velocity);
  }

  private kickOff(): void {
    this.runners.forEach((_, player) => {
      const team = this.teamOf(player);
      const pose = kickOffPose(
        this.pitch,
        team,
        FORMATIONS[this.teams[team]][player - team * this.teams[0]],
        this.random,
      );
      this.placePlayer(player, pose);
    });
    this.placeBall(AT_REST);
  }
}
