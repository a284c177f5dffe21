import { distanceToBoards, RINK } from '../rules/rink.js';
import { clamp, length2 } from '../../../core/math/index.js';
import type { Agent, AgentFactory, Seat } from '../../../agents/agent.js';
import { KartDriver, WEIGHT } from './driver.js';
import { PuckForecast } from './puck-forecast.js';
import { TUNING } from './tuning.js';

const INTERCEPT_REFINEMENTS = 3;

/** The kart best placed to shoot intercepts the puck. The others wait between it and their own goal. */
class Tactician implements Agent {
  readonly loadout: readonly string[];
  private readonly drivers: KartDriver[];
  private readonly puck = new PuckForecast();
  private striker = 0;
  /** The way to push the puck, as a unit vector. */
  private shotX = 0;
  private shotZ = 1;

  constructor({ players, observation, action }: Seat) {
    this.loadout = Array<string>(players).fill(WEIGHT);
    this.drivers = Array.from({ length: players }, (_, at) => new KartDriver(at * observation.size, at * action.size));
  }

  act(seen: Float32Array, actions: Float32Array): void {
    const { drivers } = this;
    for (const driver of drivers) driver.look(seen);
    this.chooseStriker(seen);
    let rank = 0;
    for (let player = 0; player < drivers.length; player++) {
      if (player === this.striker) this.strike(drivers[player], seen, actions);
      else this.cover(drivers[player], ++rank, seen, actions);
    }
  }

  private chooseStriker(seen: Float32Array): void {
    const incumbent = this.striker;
    let best = Infinity;
    for (let player = 0; player < this.drivers.length; player++) {
      const driver = this.drivers[player];
      const seconds = this.planInterception(driver, seen);
      const cost = seconds + TUNING.wrongSideCost * this.offLine(driver) - (player === incumbent ? TUNING.loyalty : 0);
      if (cost >= best) continue;
      best = cost;
      this.striker = player;
    }
  }

  /** Leaves the forecast where this driver can meet the puck, aims the shot from there, and returns the time. */
  private planInterception(driver: KartDriver, seen: Float32Array): number {
    const { puck } = this;
    let seconds = 0;
    puck.lookAhead(seen, 0);
    for (let i = 0; i < INTERCEPT_REFINEMENTS; i++) {
      const needed = Math.max(0, driver.secondsTo(puck.x, puck.z) - TUNING.earlyContact);
      seconds = i === 0 ? needed : (seconds + needed) / 2;
      puck.lookAhead(seen, Math.min(seconds, TUNING.horizon));
    }
    this.aim();
    return seconds;
  }

  /** At the goal, cancelling the puck's sideways drift. Near our own goal, away from that matters more. */
  private aim(): void {
    const { x, z, vx, vz } = this.puck;
    const toGoalX = clamp(x, -TUNING.goalSpread, TUNING.goalSpread) - x;
    const toGoalZ = RINK.halfLength + TUNING.goalDepth - z;
    const toGoal = length2(toGoalX, toGoalZ);
    const fromOwnGoal = length2(x, z + RINK.halfLength) + 1e-6;
    const clearing = Math.max(0, 1 - fromOwnGoal / TUNING.dangerZone) / fromOwnGoal;
    const pushX = toGoalX / toGoal - vx / TUNING.shotSpeed + clearing * x;
    const pushZ = toGoalZ / toGoal - vz / TUNING.shotSpeed + clearing * (z + RINK.halfLength);
    const push = length2(pushX, pushZ) + 1e-6;
    this.shotX = pushX / push;
    this.shotZ = pushZ / push;
  }

  /** 0 when the driver is straight behind the shot, up to 2 when it is straight in front. */
  private offLine({ x, z }: KartDriver): number {
    const dx = this.puck.x - x;
    const dz = this.puck.z - z;
    return 1 - (dx * this.shotX + dz * this.shotZ) / (length2(dx, dz) + 1e-6);
  }

  private strike(driver: KartDriver, seen: Float32Array, actions: Float32Array): void {
    this.planInterception(driver, seen);
    const { puck, shotX, shotZ } = this;
    const offLine = this.offLine(driver);
    const distance = length2(puck.x - driver.x, puck.z - driver.z);
    // Swing wide while badly placed, and pass beside the puck rather than knock it backwards.
    const runUp = TUNING.contactOffset + Math.min(TUNING.longestRunUp, TUNING.runUp * distance * Math.min(1, offLine));
    const side = Math.sign((driver.x - puck.x) * shotZ - (driver.z - puck.z) * shotX);
    const berth = side * TUNING.berth * clamp(offLine - TUNING.widestCut, 0, 1);
    let x = puck.x - shotX * runUp + shotZ * berth;
    let z = puck.z - shotZ * runUp - shotX * berth;
    if (distanceToBoards(x, z) < TUNING.boardsMargin) {
      x = puck.x - shotX * TUNING.boardsOffset;
      z = puck.z - shotZ * TUNING.boardsOffset;
    }
    const speedLimit = TUNING.strikeSpeed - TUNING.cutCaution * Math.min(1, offLine) + TUNING.approachSpeed * distance;
    driver.driveTo(x, z, speedLimit, actions);
  }

  private cover(driver: KartDriver, rank: number, seen: Float32Array, actions: Float32Array): void {
    const { puck } = this;
    puck.lookAhead(seen, TUNING.coverLead);
    const x = puck.x * TUNING.coverWidth;
    const z = Math.max(TUNING.deepestCover - RINK.halfLength, puck.z - TUNING.coverGap * Math.sqrt(rank));
    const distance = length2(x - driver.x, z - driver.z);
    if (distance > TUNING.coverSlack && z < driver.z + TUNING.coverSlack) {
      driver.driveTo(x, z, TUNING.coverSpeed * Math.sqrt(distance), actions);
    } else {
      // In place or deeper than that: face the puck, and close in no further than the post.
      driver.driveTo(
        puck.x,
        puck.z,
        TUNING.creepSpeed + TUNING.coverSpeed * Math.sqrt(Math.max(0, z - driver.z)),
        actions,
      );
    }
  }
}

/**
 * Sends its best-placed kart to intercept and shoot while the others cover. It uses nitro, and backs off the boards.
 */
export const tactician: AgentFactory = (seat) => new Tactician(seat);
