import type { GameEvent } from '../../../core/arena.js';
import type { Car } from './car.js';
import type { Circuit } from './circuit/circuit.js';

/** A trip off course that gains this many metres more than the car drove is a cut. */
const CUT_METRES = 10;

/** What befell a car in the last step. */
class Incidents {
  /** Metres along the course, other than those off it. */
  progress = 0;
  /** Metres driven off course, and against a barrier. */
  offCourse = 0;
  scraped = 0;
  hitWall = false;
  hitCar = false;
  /** The speed at which it ran into the back of another car, in m/s. */
  rammed = 0;
  /** Whether it was to blame for a contact in a marked zone. */
  unsporting = false;
  /** How far its steering moved to the left, where lock to lock is 2. */
  steered = 0;
  /** Its mean acceleration, in the world's frame. */
  ax = 0;
  ay = 0;
  az = 0;
}

const NO_INCIDENTS = new Incidents();

/** A car as the race sees it: its laps, its times and its record. */
export class Entry {
  readonly incidents = new Incidents();
  readonly stats = {
    laps: 0,
    cleanLaps: 0,
    cutLaps: 0,
    flyingLaps: 0,
    flyingSeconds: 0,
    offCourse: 0,
    wallHits: 0,
    collisions: 0,
    atFault: 0,
  };
  readonly lap = {
    /** The station at which it ends. This only ever grows, so going back over the line earns nothing. */
    endsAt: 0,
    began: 0,
    kind: 'standing' as 'standing' | 'flying' | 'part',
    isClean: true,
    isCut: false,
    /** In the present trip off course. */
    metresGained: 0,
    wasOffCourse: false,
    wasAtWall: false,
    last: 0,
    /** When it took the flag, or 0. */
    finishedAt: 0,
  };

  constructor(
    readonly car: Car,
    readonly player: number,
    readonly team: number,
    private readonly circuit: Circuit,
    private readonly events: GameEvent[],
  ) {}

  get isRacing(): boolean {
    return this.lap.finishedAt === 0;
  }

  /** How far it has come, less any laps that it cut. */
  get distance(): number {
    return this.car.state.station - this.stats.cutLaps * this.circuit.length;
  }

  /** Call when the car has been put down. From anywhere but the grid, the rest of that lap does not count. */
  begin(kind: 'standing' | 'part', now: number): void {
    const { length } = this.circuit;
    const endsAt = kind === 'standing' ? length : length * (Math.floor(this.car.state.station / length) + 1);
    Object.assign(this.lap, { endsAt, began: now, kind, isClean: true, isCut: false, metresGained: 0 });
  }

  clearIncidents(): void {
    Object.assign(this.incidents, NO_INCIDENTS);
  }

  /** Notes that the car has come from the station `from` in the `seconds` up to `now`. */
  record(from: number, isAtWall: boolean, now: number, seconds: number): void {
    const { car, lap, incidents, stats } = this;
    const { isOffCourse } = car;
    const advance = car.state.station - from;
    const driven = car.speed * seconds;
    if (isOffCourse) incidents.offCourse += driven;
    else incidents.progress += advance;
    if (isAtWall) incidents.scraped += driven;
    incidents.hitWall ||= isAtWall;
    if (!this.isRacing) return;

    if (isOffCourse && !lap.wasOffCourse) stats.offCourse++;
    if (isAtWall && !lap.wasAtWall) stats.wallHits++;
    lap.wasOffCourse = isOffCourse;
    lap.wasAtWall = isAtWall;
    lap.isClean &&= !isOffCourse && !isAtWall;
    lap.metresGained = isOffCourse ? lap.metresGained + advance - driven : 0;
    if (lap.metresGained > CUT_METRES && !lap.isCut) {
      lap.isCut = true;
      this.announce('cut');
    }
    if (car.state.station >= lap.endsAt) this.crossLine(now - (seconds * (car.state.station - lap.endsAt)) / advance);
  }

  plainState(): object[] {
    return [this.car.state, this.car.section, this.lap, this.stats, this.incidents];
  }

  announce(type: string): void {
    this.events.push({ type, team: this.team, player: this.player });
  }

  private crossLine(time: number): void {
    const { lap, stats } = this;
    if (lap.isCut) stats.cutLaps++;
    else if (lap.kind !== 'part') this.creditLap(time - lap.began);
    const endsAt = lap.endsAt + this.circuit.length;
    Object.assign(lap, { endsAt, began: time, kind: 'flying', isClean: true, isCut: false });
  }

  private creditLap(seconds: number): void {
    const { lap, stats } = this;
    stats.laps++;
    if (lap.isClean) stats.cleanLaps++;
    if (lap.kind === 'flying') {
      stats.flyingLaps++;
      stats.flyingSeconds += seconds;
    }
    lap.last = seconds;
    this.announce('lap');
  }
}
