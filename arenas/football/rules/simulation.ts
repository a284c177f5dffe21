import { InputError } from '../../../core/errors.js';
import type { Setup, Simulation } from '../../../core/arena.js';
import type { Humanoid } from '../../../core/bodies/humanoid/humanoid.js';
import { isDown } from '../../../core/bodies/humanoid/footing.js';
import { FRAMES_SIZE } from '../../../core/bodies/humanoid/kinematics.js';
import { MOTION } from '../../../core/bodies/humanoid/poses.js';
import { MATCH_RIG } from '../../../core/bodies/humanoid/match-rig.js';
import { CONTROL_SECONDS, stepsIn, type Rig } from '../../../core/bodies/humanoid/rig.js';
import { POSE } from '../../../core/bodies/humanoid/skeleton.js';
import { deriveSeed, hashNumbers, length2, Random, Vec3 } from '../../../core/math/index.js';
import { startScenario, type ScenarioJudge } from '../../../core/scenario/scenario.js';
import { POSE_SIZE } from '../../../core/scene.js';
import { RestorableGame } from '../../../core/snapshot.js';
import type { Ball } from './ball.js';
import { RapierPhysics, type Footballer, type PitchPhysics, type Onlooker } from './field.js';
import { FORMATIONS, type Formations, type Place } from './formations.js';
import { observePlay } from './observation.js';
import { teamsOf, type FootballOptions } from './options.js';
import { pitchOf, type Pitch } from './pitch.js';
import { Footing, helpedUpPose, kickOffPose } from './referee.js';
import { FootballScorer } from './scorer.js';
import { staging } from './staging.js';

const ZERO = new Vec3();
const tenths = (value: number): number => Math.round(10 * value) / 10;

interface Variant<Player extends Footballer> {
  /** In place of Rapier. */
  readonly physics?: PitchPhysics<Player>;
  readonly formations?: Formations;
  readonly kickOffHelpsUp?: boolean;
  readonly rig?: Rig;
}

/** A football match in progress. It is what football's rewards find as `game.play`. */
export class FootballSimulation<Player extends Footballer = Humanoid> extends RestorableGame implements Simulation {
  readonly pitch: Pitch;
  readonly teams: readonly number[];
  readonly players: readonly Player[];
  readonly ball: Ball;
  protected readonly world: PitchPhysics<Player>;
  private readonly places: readonly Place[];
  private readonly kickOffHelpsUp: boolean;
  private readonly scorer: FootballScorer;
  private readonly scenario?: ScenarioJudge;
  private readonly footings: readonly Footing[];
  private readonly state = { step: 0, kickOffs: 0 };
  /** Where each player was before this step. */
  private readonly origins: readonly Vec3[];
  private scoringTeam: number | undefined;

  constructor(
    private readonly setup: Setup<FootballOptions>,
    { physics, formations = FORMATIONS, kickOffHelpsUp = false, rig = MATCH_RIG }: Variant<Player> = {},
  ) {
    super();
    const teams = (this.teams = teamsOf(setup.options));
    this.places = teams.flatMap((size) => formations[size]);
    this.kickOffHelpsUp = kickOffHelpsUp;
    this.pitch = pitchOf(setup.options);
    this.world = physics ?? (new RapierPhysics(setup.options, rig) as unknown as PitchPhysics<Player>);
    this.players = this.world.players;
    this.ball = this.world.ball;
    this.scorer = new FootballScorer(teams, this.pitch, this.players, setup.sharedShots);
    this.events = this.scorer.events;
    this.footings = this.players.map(() => new Footing());
    this.origins = this.players.map(() => new Vec3());
    this.kickOff();
    this.scenario = startScenario(staging, this, setup);
  }

  get score(): readonly number[] {
    return this.scorer.state.score;
  }

  /** Who last touched the ball, if anybody has, and where. */
  get lastContact(): Readonly<Record<'player' | 'x' | 'z', number>> {
    return this.scorer.possession.state;
  }

  /** Those played so far. */
  get seconds(): number {
    return this.setup.options.seconds - this.secondsLeft;
  }

  get secondsLeft(): number {
    return Math.max(0, stepsIn(this.setup.options.seconds) - this.state.step) * CONTROL_SECONDS;
  }

  get finished(): boolean {
    return this.secondsLeft <= 0 || !!this.scenario?.isOver();
  }

  teamOf(player: number): number {
    return this.scorer.teamOf(player);
  }

  stepsSinceContact(player: number): number {
    return this.scorer.stepsSinceContact(player);
  }

  hasFallen(player: number): boolean {
    return this.footings[player].state.fallen;
  }

  step(actions: Float32Array): void {
    const { players, scorer } = this;
    if (scorer.events.length > 0) scorer.events.length = 0;
    this.state.step += this.world.controlSteps;
    this.scoringTeam = undefined;
    for (let player = 0; player < players.length; player++) this.origins[player].load(players[player].pose);
    this.world.advance(actions, this.onlooker);
    for (let player = 0; player < players.length; player++) this.followPlayer(player);
    if (this.scoringTeam !== undefined && !this.finished) this.kickOff();
  }

  /** For drills. A player that is placed on the ground starts as fallen, without counting a fall. */
  placePlayer(player: number, pose: ArrayLike<number>, motion?: ArrayLike<number>): void {
    if (!(player in this.players)) throw new InputError(`There is no player ${player} to place.`);
    requireNumbers("A player's pose", pose, POSE.size);
    if (![0, 1, 2, 3].some((axis) => pose[POSE.rotation + axis] !== 0))
      throw new InputError("A player's rotation is a quaternion, which cannot be all zeros.");
    if (motion) requireNumbers("A player's motion", motion, MOTION.size);
    this.players[player].setPose(pose, motion);
    this.footings[player].reset(isDown(this.players[player]));
  }

  placeBall(position: Vec3, velocity = ZERO): void {
    this.ball.place(position, velocity);
    this.scorer.ballPlaced();
  }

  observe(player: number, into: Float32Array, offset: number): void {
    this.world.observeBody(this.players[player], into, offset);
    observePlay(this, player, into, offset);
  }

  poses(into: Float32Array): void {
    const ballAt = this.players.length * FRAMES_SIZE;
    this.players.forEach(({ frames }, player) => into.set(frames, player * FRAMES_SIZE));
    this.ball.position.store(into, ballAt + POSE.position);
    this.ball.rotation.store(into, ballAt + POSE.rotation);
  }

  /**
   * - `touches`: contacts with the ball. One player's contacts are one touch until there is a gap of 0.5 s.
   * - `passes`: touches that a team-mate's follows, 2 m or more from where the ball left the first player.
   * - `completedPasses`: passes of 3 m or more, after which the next touch or goal is that team's too.
   * - `shots`: touches that send the ball at 4 m/s or more, on a line that is between the posts within 1.5 s.
   * - `saves`: shots on target that a player stops in its own penalty area, with no goal within 2 s or before an
   *   attacker's next touch.
   * - `tackles`: touches within 1.5 m of the opponent who touched the ball last, whose team had the last two touches,
   *   after which the next touch or goal is the tackler's team's.
   * - `falls`: times that a standing player's head came below half its standing height.
   * - `getUps`: times that a fallen player kept its head above 80% of its standing height for a second, unaided.
   * - `distance`: metres that the pelvises travelled over the ground.
   * - `possession`: seconds for which the team was the last to touch the ball.
   *
   * The events are `touch`, `pass`, `completedPass`, `shot`, `save`, `tackle`, `fall`, `getUp`, `helpedUp` and `goal`.
   * A completed pass, a save or a tackle is reported once it is confirmed.
   */
  stats(team: number): Record<string, number> {
    const stats = this.scorer.state.stats[team];
    return {
      ...stats,
      distance: tenths(stats.distance),
      possession: tenths(stats.possession),
      ...this.scenario?.stats(team),
    };
  }

  hash(): string {
    const poses = new Float32Array(this.players.length * FRAMES_SIZE + POSE_SIZE);
    this.poses(poses);
    const { x, y, z } = this.ball.velocity;
    const motions = this.players.map(({ motion }) => motion);
    return hashNumbers(poses, ...motions, Float64Array.of(x, y, z, this.state.step, ...this.score));
  }

  override restore(snapshot: Uint8Array): void {
    super.restore(snapshot);
    this.ball.read();
  }

  protected plainState(): object[] {
    return [this.state, this.scorer.state, this.scorer.possession.state, ...this.footings.map(({ state }) => state)];
  }

  private readonly onlooker: Onlooker = { tick: () => this.scorer.tick(), followBall: () => this.followBall() };

  private followBall(): void {
    const { ball, scorer } = this;
    if (this.scoringTeam !== undefined) return ball.read();
    ball.keepInPlay();
    this.world.forEachToucher(this.noteContact);
    scorer.ballMoved(ball);
    this.scoringTeam = ball.scoringTeam;
    if (this.scoringTeam !== undefined) scorer.goal(this.scoringTeam);
  }

  private readonly noteContact = (player: number): void => this.scorer.contact(player, this.ball);

  private followPlayer(player: number): void {
    const { scorer } = this;
    const humanoid = this.players[player];
    const footing = this.footings[player];
    const { x, z } = this.origins[player];
    scorer.travelled(player, length2(humanoid.pose[0] - x, humanoid.pose[2] - z));
    const change = footing.follow(humanoid, this.world.controlSteps, this.world.hasFallen?.(player));
    if (change) scorer.count(change, player);

    const { standUpAfter } = this.setup.options;
    if (standUpAfter > 0 && footing.state.fallen && footing.state.stepsOnGround >= stepsIn(standUpAfter)) {
      const others = this.players.filter((other) => other !== humanoid);
      this.placePlayer(player, helpedUpPose(humanoid, others, this.ball.position, this.pitch));
      scorer.events.push({ type: 'helpedUp', team: this.teamOf(player), player });
    }
  }

  /** Each kick-off has a generator of its own, so a snapshot need only count them. */
  private kickOff(): void {
    const random = new Random(deriveSeed(this.setup.seed, this.state.kickOffs++));
    this.players.forEach((humanoid, player) => {
      const pose = kickOffPose(this.pitch, this.teamOf(player), this.places[player], random);
      if (this.kickOffHelpsUp || !this.hasFallen(player)) return this.placePlayer(player, pose);
      // A fallen player goes to its place as it is, and has still to get up.
      humanoid.setPose(humanoid.pose.with(0, pose[0]).with(2, pose[2]), humanoid.motion.slice());
    });
    this.placeBall(ZERO);
  }
}

function requireNumbers(what: string, given: ArrayLike<number>, size: number): void {
  if (given.length !== size) throw new InputError(`${what} is ${size} numbers, not ${given.length ?? 'an object'}.`);
  if (!Array.from(given).every(Number.isFinite)) throw new InputError(`${what} holds a number that is not finite.`);
}
