import type { Setup, Simulation } from '../../../core/arena.js';
import { Kart, NITRO_TANK } from '../../../core/bodies/kart.js';
import { CONTROL, KART_ACTION, KART_MODELS, type KartWeight } from '../../../core/bodies/kart-model.js';
import { deriveSeed, hashPlain, length2, Random } from '../../../core/math/index.js';
import { PlanarWorld, type PlanarBody } from '../../../core/physics/planar-world.js';
import { startScenario, type ScenarioJudge } from '../../../core/scenario/scenario.js';
import { POSE_SIZE } from '../../../core/scene.js';
import { placeOrSink } from '../../../core/scenery.js';
import { RestorableGame } from '../../../core/snapshot.js';
import { Items } from './items.js';
import { observe } from './observation.js';
import { maxSteps, STEP_SECONDS, type HockeyOptions } from './options.js';
import { attackSign, FACE_OFF_Z, NITRO_CAN, PUCK, PUCK_TOP_SPEED, RINK, STARTS, WALLS } from './rink.js';
import { HockeyScorer } from './scorer.js';
import { staging } from './staging.js';

const PHYSICS_STEPS = 3;
const PHYSICS_SECONDS = STEP_SECONDS / PHYSICS_STEPS;

/** In m/s. Less than this is rounding. */
const LEAST_DEFLECTION = 1e-4;
/** In metres. A kart this near to a deflected puck counts as touching it. */
const TOUCHING = 0.05;

const START_SCATTER = 0.5;
const PUCK_SCATTER = 1;
const RESCUE_STEPS = 20;
/** A puck that stays within this many metres for this many steps is stuck. */
const STUCK = { radius: 3, steps: 80 };
const CAN = { reach: 1.5, fuel: 3, returnsAfterSteps: 20 };

/**
 * A hockey match in progress. The `puck` and each kart's `body` have `x`, `z`, `vx`, `vz` and `heading`, in the rink's
 * frame.
 */
export class HockeySimulation extends RestorableGame implements Simulation {
  readonly karts: readonly Kart[];
  readonly puck: PlanarBody;
  readonly items?: Items;
  protected readonly world = new PlanarWorld(WALLS);
  private readonly scorer: HockeyScorer;
  private readonly scenario?: ScenarioJudge;
  private readonly state = { step: 0, faceOffs: 0, canReturns: 0, restingX: 0, restingZ: 0, restingSince: 0 };
  /** The steps left of each kart's rescue. */
  private readonly rescues: number[];

  constructor(private readonly setup: Setup<HockeyOptions>) {
    super();
    const { options, loadouts = [] } = setup;
    this.karts = Array.from(
      { length: 2 * options.players },
      (_, player) => new Kart(this.world, KART_MODELS[(loadouts[player] ?? 'medium') as KartWeight]),
    );
    this.puck = this.world.add({ radius: PUCK.radius }, PUCK);
    this.rescues = this.karts.map(() => 0);
    this.scorer = new HockeyScorer(options.players, setup.sharedShots);
    this.events = this.scorer.events;
    if (options.items) this.items = new Items(this, this.scorer, setup.seed);
    this.faceOff();
    this.scenario = startScenario(staging, this, setup);
  }

  get score(): readonly number[] {
    return this.scorer.state.score;
  }

  get secondsLeft(): number {
    return (maxSteps(this.setup.options) - this.state.step) * STEP_SECONDS;
  }

  get finished(): boolean {
    const { goals } = this.setup.options;
    return this.secondsLeft <= 0 || (goals > 0 && this.score[0] + this.score[1] >= goals) || !!this.scenario?.isOver();
  }

  /** The side that last touched the puck, if one has. */
  get possessor(): number | undefined {
    return this.scorer.puckWasTouched ? this.scorer.possession.team : undefined;
  }

  teamOf(player: number): number {
    return this.scorer.teamOf(player);
  }

  rescueLeft(player: number): number {
    return this.rescues[player] * STEP_SECONDS;
  }

  step(actions: Float32Array): void {
    const { puck, scorer } = this;
    if (scorer.events.length > 0) scorer.events.length = 0;
    this.state.step++;
    this.runRescues(actions);
    this.items?.fire(actions);
    for (let i = 0; i < PHYSICS_STEPS; i++) {
      this.move(actions);
      if (Math.abs(puck.z) > RINK.halfLength && Math.abs(puck.x) < RINK.goalHalfWidth) {
        scorer.goal(puck.z > 0 ? 0 : 1);
        if (!this.finished) this.faceOff();
        return;
      }
    }
    this.dropPuckIfStuck();
  }

  /** For drills. Karts have `place` too. */
  placePuck(x: number, z: number, vx = 0, vz = 0): void {
    this.world.place(this.puck, x, z, 0);
    Object.assign(this.puck, { vx, vz });
    this.scorer.puckDropped();
    this.notePuckMoved();
  }

  observe(player: number, into: Float32Array, offset: number): void {
    observe(this, player, into, offset);
  }

  poses(into: Float32Array): void {
    const can = this.world.poses(into);
    placeOrSink(into, can, NITRO_CAN.x, NITRO_CAN.z, this.state.step >= this.state.canReturns);
    this.items?.poses(into, can + POSE_SIZE);
  }

  /**
   * - `touches`: contacts with the puck, at least 0.5 s apart for one kart.
   * - `shots`: touches after which the puck, left alone, would slide straight into the goal.
   * - `possession`: seconds for which the team was the last to have touched the puck.
   * - `ownGoals`: goals conceded off the team's own last touch.
   * - `gifts` and `hits`, with items: gift boxes taken, and opponents stopped.
   *
   * The events are `touch`, `shot`, `goal`, `face-off` and `completedPass`, and with items `gift`, `fire` and `hit`.
   */
  stats(team: number): Record<string, number> {
    const stats = this.scorer.state.stats[team];
    return {
      ...stats,
      possession: Math.round(10 * stats.possession) / 10,
      ...this.items?.stats(team),
      ...this.scenario?.stats(team),
    };
  }

  captions(): string[] | undefined {
    return this.items?.captions();
  }

  hash(): string {
    const numbers = [this.state.step, ...this.score, ...this.rescues, ...this.world.numbers()];
    for (const { state } of this.karts) numbers.push(state.wheel, state.nitro, state.skid, state.boost);
    numbers.push(...(this.items?.numbers() ?? []));
    return hashPlain(numbers);
  }

  protected plainState(): object[] {
    const items = this.items?.plainState() ?? [];
    return [
      this.state,
      this.rescues,
      this.scorer.state,
      this.scorer.possession.state,
      ...this.karts.map(({ state }) => state),
      ...items,
    ];
  }

  private move(actions: Float32Array): void {
    const { karts, puck, scorer, world, items } = this;
    for (let player = 0; player < karts.length; player++) {
      if (this.rescues[player] > 0 || (items && items.stuns[player] > 0)) karts[player].halt();
      else karts[player].drive(actions, player * KART_ACTION.length, PHYSICS_SECONDS);
    }
    this.slowPuck();
    const { vx, vz } = puck;
    world.step(PHYSICS_SECONDS);

    scorer.pass(PHYSICS_SECONDS);
    for (const kart of karts) {
      kart.followBody();
      this.offerNitro(kart);
    }
    if (length2(puck.vx - vx, puck.vz - vz) > LEAST_DEFLECTION) this.creditDeflection();
    items?.pass(PHYSICS_SECONDS);
  }

  private slowPuck(): void {
    const { puck } = this;
    const speed = length2(puck.vx, puck.vz);
    const loss = PUCK.slowing * PHYSICS_SECONDS;
    const kept = speed > loss ? Math.min(speed - loss, PUCK_TOP_SPEED) / speed : 0;
    puck.vx *= kept;
    puck.vz *= kept;
    puck.spin *= kept;
  }

  /** Something has just deflected the puck: any kart that it cannot yet have outrun, or else the boards. */
  private creditDeflection(): void {
    const { karts, puck } = this;
    for (let turn = 0; turn < karts.length; turn++) {
      // When both teams touch it at once, neither should always count as the last.
      const player = this.state.step % 2 === 0 ? turn : karts.length - 1 - turn;
      const { body } = karts[player];
      const parting = (puck.vx - body.vx) * (puck.x - body.x) + (puck.vz - body.vz) * (puck.z - body.z);
      const partedBy = (Math.max(0, parting) / length2(puck.x - body.x, puck.z - body.z)) * PHYSICS_SECONDS;
      if (karts[player].distanceTo(puck.x, puck.z) < PUCK.radius + partedBy + TOUCHING)
        this.scorer.contact(player, puck);
    }
  }

  private offerNitro({ body, state: tank }: Kart): void {
    const { state } = this;
    if (state.step < state.canReturns || length2(body.x - NITRO_CAN.x, body.z - NITRO_CAN.z) > CAN.reach) return;
    tank.nitro = Math.min(NITRO_TANK, tank.nitro + CAN.fuel);
    state.canReturns = state.step + CAN.returnsAfterSteps;
  }

  private runRescues(actions: Float32Array): void {
    const { rescues } = this;
    for (let player = 0; player < rescues.length; player++) {
      if (rescues[player] > 0) {
        if (--rescues[player] === 0) this.sendToStart(player, 0, 0);
      } else if (actions[player * KART_ACTION.length + CONTROL.rescue] > 0) {
        rescues[player] = RESCUE_STEPS;
      }
    }
  }

  private sendToStart(player: number, offsetX: number, offsetZ: number): void {
    const team = this.teamOf(player);
    const [x, z] = STARTS[team][player % this.setup.options.players];
    this.karts[player].place(x + offsetX, z + offsetZ, attackSign(team) > 0 ? 0 : Math.PI);
  }

  private faceOff(): void {
    // Each face-off has a generator of its own, so a snapshot need only count them.
    const random = new Random(deriveSeed(this.setup.seed, this.state.faceOffs++));
    const scatter = (size: number): number => random.between(-size, size);
    this.karts.forEach((_, player) => this.sendToStart(player, scatter(START_SCATTER), scatter(START_SCATTER)));
    this.rescues.fill(0);
    this.items?.clearIce();
    const [x, z] = this.setup.options.puck ?? [scatter(PUCK_SCATTER), FACE_OFF_Z + scatter(PUCK_SCATTER)];
    this.placePuck(x, z);
  }

  private notePuckMoved(): void {
    const { state, puck } = this;
    state.restingX = puck.x;
    state.restingZ = puck.z;
    state.restingSince = state.step;
  }

  /** The karts go back too, since whatever deadlock held the puck would otherwise outlast it. */
  private dropPuckIfStuck(): void {
    const { state, puck, scorer } = this;
    const moved = length2(puck.x - state.restingX, puck.z - state.restingZ) > STUCK.radius;
    if (moved || !scorer.puckWasTouched) return this.notePuckMoved();
    if (state.step - state.restingSince < STUCK.steps) return;
    this.faceOff();
    scorer.events.push({ type: 'face-off' });
  }
}
