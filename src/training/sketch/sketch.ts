import { ORDER_LAYOUT, STEPS_PER_ORDER } from '../../agents/levels/layouts.js';
import type { GameEvent, Setup } from '../../arenas/arena.js';
import { asFaced } from '../../arenas/bodies/humanoid/heading.js';
import { forwardKinematics, FRAMES_SIZE } from '../../arenas/bodies/humanoid/kinematics.js';
import { standingPose } from '../../arenas/bodies/humanoid/poses.js';
import { CONTROL_SECONDS, PHYSICS_STEPS } from '../../arenas/bodies/humanoid/rig.js';
import { DRILLS } from '../../arenas/drills/names.js';
import { Ball } from '../../arenas/football/ball.js';
import { OBSERVED, observePlay } from '../../arenas/football/observation.js';
import { stepsIn, type FootballOptions } from '../../arenas/football/options.js';
import { attackSign, pitchOf, type Pitch } from '../../arenas/football/pitch.js';
import { kickOffPose } from '../../arenas/football/referee.js';
import { Scorer } from '../../arenas/football/scorer.js';
import { hashNumbers } from '../../arenas/math/hash.js';
import { Random } from '../../arenas/math/random.js';
import { clamp } from '../../arenas/math/scalar.js';
import { Vec3 } from '../../arenas/math/vec3.js';
import { LooseBall } from '../stand-in/loose-ball.js';
import type { TeamGame } from '../tasks/team/game.js';
import { strike, wantedBy, type Order } from './drilling.js';
import { Runner } from './runner.js';
import { BODY } from './tuning.js';

const AT_REST = new Vec3();
const [gap, closing] = [new Vec3(), new Vec3()];

/** Football's rules and ball, with points for players that act as the drills were measured to. It is for training only. */
export class Sketch implements TeamGame {
  readonly play = this;
  readonly pitch: Pitch;
  readonly teams: readonly number[];
  readonly players: readonly Runner[];
  readonly ball: Ball;
  /** There are no latents here. */
  readonly divergences: Float32Array;
  private readonly physics = new LooseBall();
  private readonly scorer: Scorer;
  private readonly random: Random;
  private readonly orders: readonly Order[];
  private readonly lastStep: number;
  private steps = 0;

  constructor({ options, seed }: Setup<FootballOptions>) {
    this.random = new Random(seed);
    this.pitch = pitchOf(options);
    this.teams = [options.players, options.players];
    this.players = Array.from({ length: 2 * options.players }, () => new Runner(this.random));
    this.orders = this.players.map(() => ({ drill: 'follow', target: new Vec3() }));
    this.divergences = new Float32Array(this.players.length).fill(NaN);
    this.ball = new Ball(this.physics, this.pitch);
    this.scorer = new Scorer(this.teams, this.pitch);
    this.lastStep = stepsIn(options.seconds);
    this.kickOff();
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
    return this.steps >= this.lastStep;
  }

  teamOf = (player: number): number => this.scorer.teamOf(player);
  hasFallen = (player: number): boolean => this.players[player].isDown;
  stats = (team: number): Record<string, number> => ({ ...this.scorer.state.stats[team] });

  placeBall(position: Vec3, velocity = AT_REST): void {
    this.ball.place(position, velocity);
    this.scorer.ballPlaced();
  }

  step(given: Float32Array): void {
    const { halfWidth, halfLength } = this.pitch;
    this.scorer.events.length = 0;
    this.orders.forEach((order, player) => {
      const at = player * ORDER_LAYOUT.size;
      const runner = this.players[player];
      if (order.drill !== DRILLS[given[at]])
        this.risk(player, (BODY.fallsSwitching * runner.velocity.length()) / CONTROL_SECONDS);
      order.drill = DRILLS[given[at]];
      if (order.drill === 'shoot') order.target.set(0, 0, halfLength);
      else
        order.target.set(clamp(given[at + 1], -halfWidth, halfWidth), 0, clamp(given[at + 2], -halfLength, halfLength));
      order.target.scale(attackSign(this.teamOf(player)));
    });
    for (let step = 0; step < STEPS_PER_ORDER && !this.finished; step++) this.advance();
    for (const runner of this.players) runner.show(this.random);
  }

  /** Of the body's own fields, only `velocity` is filled in. */
  observe(player: number, into: Float32Array, at: number): void {
    const { motion, facing } = this.players[player];
    into.fill(0, at, at + OBSERVED.position);
    asFaced(gap.load(motion), facing, gap).store(into, at + OBSERVED.velocity);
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

  private advance(): void {
    const { ball, scorer, players } = this;
    this.steps++;
    for (let player = 0; player < players.length; player++) {
      this.move(player);
      for (let other = 0; other < player; other++) this.jostle(player, other);
      this.meetBall(player);
    }
    for (let tick = 0; tick < PHYSICS_STEPS; tick++) scorer.tick();
    this.physics.roll(CONTROL_SECONDS);
    ball.keepInPlay();
    if (ball.scoringTeam === undefined) return;
    scorer.goal(ball.scoringTeam);
    this.kickOff();
  }

  private move(player: number): void {
    const runner = this.players[player];
    const wasDown = runner.isDown;
    const surprise = runner.run(wantedBy(this.orders[player], runner, this.ball));
    if (wasDown && !runner.isDown) this.scorer.count('getUp', player);
    const speed = runner.velocity.length();
    this.scorer.travelled(player, speed * CONTROL_SECONDS);
    this.risk(player, (BODY.fallsAlone + BODY.fallsSwerving * surprise * surprise) * speed);
  }

  private jostle(player: number, other: number): void {
    const [first, second] = [this.players[player], this.players[other]];
    const overlap = BODY.shoulders - gap.copy(first.place).subtract(second.place).length();
    if (overlap <= 0) return;
    const speed = closing.copy(second.velocity).subtract(first.velocity).length();
    const pressing = Math.max(0, closing.dot(gap.normalise()));
    first.place.add(gap, overlap / 2);
    second.place.add(gap, -overlap / 2);
    first.velocity.add(gap, pressing / 2);
    second.velocity.add(gap, -pressing / 2);
    this.risk(player, BODY.fallsInContact * speed);
    this.risk(other, BODY.fallsInContact * speed);
  }

  private risk(player: number, fallsASecond: number): void {
    const runner = this.players[player];
    if (runner.isDown || this.random.next() >= fallsASecond * CONTROL_SECONDS) return;
    runner.waits.down = this.random.between(...BODY.downSeconds);
    this.scorer.count('fall', player);
  }

  private meetBall(player: number): void {
    const runner = this.players[player];
    const { state } = this.physics;
    const velocity = strike(this.orders[player], runner, state, this.random) ?? this.rebound(runner);
    if (!velocity) return;
    state.velocity.copy(velocity);
    this.scorer.contact(player, state);
  }

  /** The ball's new velocity, if it runs into a player or the player into it. */
  private rebound({ place, velocity, isDown }: Runner): Vec3 | undefined {
    const { position, velocity: rolling } = this.physics.state;
    gap.set(position.x - place.x, 0, position.z - place.z);
    if (gap.length() > (isDown ? BODY.lying : BODY.legs)) return undefined;
    const speed = closing.copy(velocity).subtract(rolling).dot(gap.normalise());
    return speed > 0 ? closing.copy(rolling).add(gap, (1 + BODY.bounce) * speed) : undefined;
  }

  private kickOff(): void {
    this.players.forEach((runner, player) => {
      const team = this.teamOf(player);
      runner.stand(kickOffPose(this.pitch, team, this.teams[team], player - team * this.teams[0], this.random));
    });
    this.placeBall(AT_REST);
  }
}
