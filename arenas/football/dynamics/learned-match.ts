import { ORDER_SECONDS } from '../skills/controller.js';
import { ORDER_SIZE, STEPS_PER_ORDER } from '../skills/orders.js';
import type { Setup } from '../../../core/arena.js';
import { asFaced } from '../../../core/bodies/humanoid/heading.js';
import { CONTROL_SECONDS, PHYSICS_STEPS } from '../../../core/bodies/humanoid/rig.js';
import { Random, Vec3 } from '../../../core/math/index.js';
import { BALL_RADIUS } from '../rules/ball.js';
import type { Onlooker, PitchPhysics } from '../rules/field.js';
import { OBSERVED } from '../rules/observation.js';
import type { FootballOptions } from '../rules/options.js';
import { FootballSimulation } from '../rules/simulation.js';
import { loadDynamics, type ModelOptions } from './load-model.js';
import { LooseBall } from './loose-ball.js';
import { NOISE_SIZE, OUTCOME } from './network.js';
import { pointPlayers, type PointPlayer } from './point-player.js';
import { FEATURES, wayOf, writeFeatures } from './features.js';
import { pitchOf } from '../rules/pitch.js';

type Options = FootballOptions & ModelOptions;

/** Keeps a draw within seven scales of its mean. */
const NOISE_MARGIN = 0.001;
/** In m/s. The network has seen nobody run faster, and beyond what it has seen it may run away. */
const TOP_SPEED = 5;
/** The share of a rolling ball's spin with which a struck one goes as far as a real one. */
const STRUCK_SPIN = 0.6;

const [vector, velocity, facing] = Array.from({ length: 3 }, () => new Vec3());

/** Into the world's frame, from that of something that faces `forward`. */
const unfaced = (x: number, z: number, forward: Vec3, into: Vec3): Vec3 =>
  into.set(x * forward.z + z * forward.x, 0, z * forward.z - x * forward.x);

/** Football's ball, and points for players, which a dynamics model moves as real ones did. A step is one round of orders. */
class LearnedPhysics implements PitchPhysics<PointPlayer> {
  readonly controlSteps = STEPS_PER_ORDER;
  readonly players: readonly PointPlayer[];
  readonly ball: LooseBall;
  private readonly random: Random;
  /** By the names that stored networks have for them. */
  private readonly inputs: Record<'senses' | 'noise', Float32Array>;
  private striker?: number;

  constructor(private readonly setup: Setup<Options>) {
    this.random = new Random(setup.seed);
    this.players = pointPlayers(setup.options);
    this.ball = new LooseBall(pitchOf(setup.options));
    const { length } = this.players;
    this.inputs = { senses: new Float32Array(length * FEATURES.size), noise: new Float32Array(length * NOISE_SIZE) };
  }

  /** Draws the outcomes of these orders, for `advance` to play. */
  async predict(orders: Float32Array): Promise<Float32Array> {
    const { players, inputs, ball, random } = this;
    players.forEach((player, index) => player.receive(orders, index * ORDER_SIZE, ball, players));
    players.forEach((player, index) => writeFeatures(player, players, ball, inputs.senses, index * FEATURES.size));
    for (let at = 0; at < inputs.noise.length; at++) inputs.noise[at] = random.between(NOISE_MARGIN, 1 - NOISE_MARGIN);
    return (await (await loadDynamics(this.setup.options))(inputs)).outcomes;
  }

  advance(outcomes: Float32Array, onlooker: Onlooker): void {
    this.striker = undefined;
    for (let player = 0, met = 0; player < this.players.length; player++) {
      if (outcomes[player * OUTCOME.size + OUTCOME.metBall] && this.random.below(++met) === 0) this.striker = player;
    }
    for (let tick = 0; tick < STEPS_PER_ORDER * PHYSICS_STEPS; tick++) onlooker.tick();
    for (let step = 0; step < STEPS_PER_ORDER; step++) this.ball.roll(CONTROL_SECONDS);
    if (this.striker !== undefined) this.strike(this.striker, outcomes);
    onlooker.followBall();
    for (let player = 0; player < this.players.length; player++) this.move(player, outcomes);
  }

  forEachToucher(visit: (player: number) => void): void {
    if (this.striker !== undefined) visit(this.striker);
  }

  hasFallen(player: number): boolean {
    return this.players[player].hasFallen;
  }

  /** A point has only a velocity. The rest is NaN, so that nothing learns from it unawares. */
  observeBody({ motion, facing }: PointPlayer, into: Float32Array, at: number): void {
    into.fill(NaN, at, at + OBSERVED.position);
    asFaced(vector.load(motion), facing, vector).store(into, at + OBSERVED.velocity);
  }

  snapshot(): never {
    throw new Error('A sketch has no snapshots.');
  }

  restore = this.snapshot;

  dispose(): void {}

  /** As if half way through the step that the ball has just rolled. */
  private strike(player: number, outcomes: Float32Array): void {
    const { state } = this.ball;
    const at = player * OUTCOME.size + OUTCOME.ball;
    unfaced(outcomes[at], outcomes[at + 1], wayOf(this.players[player], this.ball, facing), velocity);
    state.position.add(vector.copy(velocity).subtract(state.velocity), ORDER_SECONDS / 2);
    state.velocity.copy(velocity);
    state.spin.set(velocity.z, 0, -velocity.x).scale(STRUCK_SPIN / BALL_RADIUS);
  }

  private move(index: number, outcomes: Float32Array): void {
    const player = this.players[index];
    const at = index * OUTCOME.size;
    const turn = outcomes[at + OUTCOME.turn];
    unfaced(outcomes[at], outcomes[at + 1], player.facing, velocity).add(player.velocity);
    velocity.scale(Math.min(1, TOP_SPEED / velocity.length()));
    unfaced(Math.sin(turn), Math.cos(turn), player.facing, facing);
    const isDown = player.isDown !== Boolean(outcomes[at + OUTCOME.changesFooting]);
    player.move(velocity, facing, isDown, index === this.striker);
    player.show(this.random);
  }
}

/** A match in that physics, for training only. */
export class LearnedMatch extends FootballSimulation<PointPlayer> {
  readonly play = this;
  readonly stepSeconds = ORDER_SECONDS;

  constructor(
    setup: Setup<Options>,
    private readonly physics = new LearnedPhysics(setup),
  ) {
    super(setup, { physics });
  }

  override async step(orders: Float32Array): Promise<void> {
    super.step(await this.physics.predict(orders));
  }
}
