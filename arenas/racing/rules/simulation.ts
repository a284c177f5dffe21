import type { Setup, Simulation, Timing } from '../../../core/arena.js';
import { atan2, clamp, cos, hashPlain, Random, sin } from '../../../core/math/index.js';
import { FencedWorld } from '../../../core/physics/fenced-world.js';
import { startScenario, type ScenarioJudge } from '../../../core/scenario/scenario.js';
import { POSE_SIZE } from '../../../core/scene.js';
import { RestorableGame } from '../../../core/snapshot.js';
import { CAR_ACTION } from './car-model.js';
import { Car } from './car.js';
import { circuitOf, type Track } from './circuit/catalogue.js';
import type { Circuit } from './circuit/circuit.js';
import { fenceIn, TOUCHING } from './contacts.js';
import { Entry } from './entry.js';
import { observe } from './observation.js';
import { maxSteps, STEP_SECONDS, trackOf, type RacingOptions } from './options.js';
import { staging } from './staging.js';
import { Stewards } from './stewards.js';

const PHYSICS_STEPS = 4;
const PHYSICS_SECONDS = STEP_SECONDS / PHYSICS_STEPS;
const BARRIER = { friction: 0.8, restitution: 0.4 };
/** By finishing place, as in the races between Gran Turismo Sophy and its human rivals. */
const POINTS = [10, 8, 6, 5, 4, 3, 2, 1];
/** The others have this long to finish after the winner. */
const GRACE_SECONDS = 60;
/** Metres from one car to the next, the share of the width that each stands off the centre line, and metres of scatter. */
const GRID = { spacing: 8, aside: 0.45, scatter: 0.4 };

export class Race extends RestorableGame implements Simulation {
  readonly track: Track;
  readonly circuit: Circuit;
  readonly entries: readonly Entry[];
  readonly score: number[];
  protected readonly world: FencedWorld;
  private readonly stewards: Stewards;
  private readonly scenario?: ScenarioJudge;
  private readonly state: { step: number; lastStep: number };

  constructor(readonly setup: Setup<RacingOptions>) {
    super();
    const { teams, players } = setup.options;
    this.track = trackOf(setup);
    this.circuit = circuitOf(this.track);
    this.world = new FencedWorld(teams * players, BARRIER);
    this.entries = Array.from({ length: teams * players }, (_, player) => {
      const car = new Car(this.world, this.circuit);
      return new Entry(car, player, Math.floor(player / players), this.circuit, this.events);
    });
    this.stewards = new Stewards(this.entries, this.circuit);
    this.state = { step: 0, lastStep: maxSteps(setup.options) };
    this.score = Array(teams).fill(0);
    this.formGrid();
    this.scenario = startScenario(staging, this, setup);
    this.awardPoints();
  }

  get seconds(): number {
    return this.state.step * STEP_SECONDS;
  }

  get finished(): boolean {
    return this.state.step >= this.state.lastStep || !!this.scenario?.isOver();
  }

  /** From 1. Cars that have finished go by their times, and the others by how far they have come. */
  positionOf(entry: Entry): number {
    let position = 1;
    for (const other of this.entries) {
      const lead = entry.isRacing === other.isRacing ? leadOf(other, entry) : entry.isRacing ? 1 : -1;
      if (lead > 0 || (lead === 0 && other.player < entry.player)) position++;
    }
    return position;
  }

  /** For drills. `offset` is to the left of the centre line, and `angle` is against it. */
  place(player: number, station: number, offset: number, angle: number, speed: number): void {
    this.entries[player].car.place(station, offset, angle, speed);
    this.entries[player].begin('part', this.seconds);
  }

  step(actions: Float32Array): void {
    const { entries, events, stewards } = this;
    if (events.length > 0) events.length = 0;
    for (const entry of entries) {
      entry.clearIncidents();
      addToChanges(entry, -1);
    }
    for (let part = 1; part <= PHYSICS_STEPS; part++) this.move(actions, this.seconds + part * PHYSICS_SECONDS);
    this.state.step++;
    for (const entry of entries) {
      addToChanges(entry, 1);
      entry.car.state.slipstream = stewards.slipstreamOf(entry);
      if (entry.isRacing && entry.stats.laps >= this.setup.options.laps) this.waveFlag(entry);
    }
    this.awardPoints();
  }

  observe(player: number, into: Float32Array, offset: number): void {
    observe(this, this.entries[player], into, offset);
  }

  poses(into: Float32Array): void {
    for (const { car, player } of this.entries) {
      const [yaw, pitch] = [car.body.heading / 2, -atan2(car.slope * car.along, 1) / 2];
      const turn = [cos(yaw) * sin(pitch), sin(yaw) * cos(pitch), -sin(yaw) * sin(pitch), cos(yaw) * cos(pitch)];
      into.set([car.body.x, car.section.y, car.body.z, ...turn], player * POSE_SIZE);
    }
  }

  /**
   * - `laps`, `cleanLaps` and `cutLaps`: a clean lap never left the course or touched a barrier. A cut lap gained 10 m
   *   off the course, and does not count.
   * - `flyingLaps` and `flyingSeconds`: all laps but the first, and the time that they took.
   * - `offCourse` and `wallHits`: trips with three tyres off the course, and contacts with a barrier.
   * - `collisions` and `atFault`: a car whose nose is short of the other's middle is at fault. Of two that are side by
   *   side, it is the one that moves across faster.
   *
   * The events are `lap`, `cut` and `finish`.
   */
  stats(team: number): Record<string, number> {
    const totals: Record<string, number> = {};
    for (const { stats } of this.entries.filter((entry) => entry.team === team)) {
      for (const [name, value] of Object.entries(stats)) totals[name] = (totals[name] ?? 0) + value;
    }
    return { ...totals, flyingSeconds: Math.round(1000 * totals.flyingSeconds) / 1000, ...this.scenario?.stats(team) };
  }

  timing(): Timing[] {
    return this.entries.map((entry) => ({
      position: this.positionOf(entry),
      laps: entry.stats.laps,
      lapsDue: this.setup.options.laps,
      lapShare: clamp(1 - (entry.lap.endsAt - entry.car.state.station) / this.circuit.length, 0, 1),
      lapTime: this.seconds - entry.lap.began,
      lastLap: entry.lap.last,
      speed: entry.car.speed,
    }));
  }

  hash(): string {
    const numbers = [this.state.step, ...this.score];
    for (const { car, stats } of this.entries) {
      const { x, z, heading, vx, vz, spin } = car.body;
      numbers.push(x, z, heading, vx, vz, spin, car.state.station, car.state.wheel, stats.laps);
    }
    return hashPlain(numbers);
  }

  protected plainState(): object[] {
    const cars = this.entries.flatMap((entry) => entry.plainState());
    return [this.state, this.score, this.stewards.state, ...cars];
  }

  /** The teams take turns down the grid, and the first has pole position. */
  private formGrid(): void {
    const { teams, players } = this.setup.options;
    const random = new Random(this.setup.seed);
    const scatter = (): number => random.between(-GRID.scatter, GRID.scatter);
    for (const entry of this.entries) {
      const slot = (entry.player % players) * teams + entry.team;
      const station = -GRID.spacing * (slot + 1) + scatter();
      const { left, right } = this.circuit.cut(station, entry.car.section);
      const offset = (left - right) / 2 + ((slot % 2 === 0 ? 1 : -1) * GRID.aside * (left + right)) / 2;
      entry.car.place(station, offset + scatter(), 0, 0);
      entry.begin('standing', 0);
    }
  }

  private move(actions: Float32Array, now: number): void {
    const { entries, world, circuit, stewards } = this;
    for (const { car, player } of entries) {
      car.drive(actions[player * CAR_ACTION.length], actions[player * CAR_ACTION.length + 1], PHYSICS_SECONDS);
      fenceIn(car, circuit, PHYSICS_SECONDS, world.surroundings[player]);
    }
    for (const entry of entries)
      world.surroundings[entry.player].bodies = stewards.withinReachOf(entry, PHYSICS_SECONDS);
    world.step(PHYSICS_SECONDS);

    for (const entry of entries) {
      const { car } = entry;
      const around = world.surroundings[entry.player];
      const from = car.state.station;
      car.followBody();
      entry.record(from, around.fenced && fenceIn(car, circuit, 0, around) < TOUCHING, now, PHYSICS_SECONDS);
    }
    for (const entry of entries) {
      const { bodies } = world.surroundings[entry.player];
      if (bodies !== 0) stewards.judge(entry, bodies, now);
    }
  }

  private waveFlag(entry: Entry): void {
    const { state } = this;
    entry.lap.finishedAt = entry.lap.began;
    entry.announce('finish');
    const grace = this.entries.some(({ isRacing }) => isRacing) ? GRACE_SECONDS / STEP_SECONDS : 0;
    state.lastStep = Math.min(state.lastStep, state.step + grace);
  }

  /** As they would be if the race ended now. */
  private awardPoints(): void {
    this.score.fill(0);
    for (const entry of this.entries) this.score[entry.team] += POINTS[this.positionOf(entry) - 1];
  }
}

/** Between two cars that are both racing, or both finished. */
const leadOf = (entry: Entry, other: Entry): number =>
  entry.isRacing ? entry.distance - other.distance : other.lap.finishedAt - entry.lap.finishedAt;

/** What a step changed is how things are after it, less how they were before. */
function addToChanges({ car, incidents }: Entry, sign: number): void {
  const scale = sign / STEP_SECONDS;
  incidents.steered += sign * car.state.wheel;
  incidents.ax += scale * car.body.vx;
  incidents.ay += scale * car.climb;
  incidents.az += scale * car.body.vz;
}
