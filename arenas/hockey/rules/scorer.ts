import type { GameEvent } from '../../../core/arena.js';
import type { PlanarBody } from '../../../core/physics/planar-world.js';
import { NOBODY, Possession } from '../../../core/possession.js';
import { attackSign, PUCK, RINK } from './rink.js';

/** Contacts of one kart that are closer together than this are one touch. */
const SECONDS_BETWEEN_TOUCHES = 0.5;

/** Keeps the score, the stats and the events. */
export class HockeyScorer {
  readonly events: GameEvent[] = [];
  readonly state;
  readonly possession = new Possession(
    (player) => this.teamOf(player),
    (pass) => this.events.push(pass),
  );

  constructor(
    private readonly perSide: number,
    private readonly sharedShots = false,
  ) {
    const blank = { touches: 0, shots: 0, possession: 0, ownGoals: 0 };
    this.state = {
      score: [0, 0],
      stats: [{ ...blank }, { ...blank }],
      clock: 0,
      lastContacts: Array<number>(2 * perSide).fill(-SECONDS_BETWEEN_TOUCHES),
      /** Whether each player's latest touch has counted as a shot. */
      hasShot: Array<boolean>(2 * perSide).fill(false),
    };
  }

  get puckWasTouched(): boolean {
    return this.possession.state.player !== NOBODY;
  }

  teamOf(player: number): number {
    return player < this.perSide ? 0 : 1;
  }

  /** The team that touched the puck last has possession. */
  pass(seconds: number): void {
    const { state } = this;
    state.clock += seconds;
    if (this.puckWasTouched) state.stats[this.possession.team].possession += seconds;
  }

  contact(player: number, puck: PlanarBody): void {
    const { state } = this;
    const team = this.teamOf(player);
    const shooter = this.sharedShots ? 0 : player;
    const isNewTouch = state.clock - state.lastContacts[player] >= SECONDS_BETWEEN_TOUCHES;
    if (isNewTouch) {
      state.stats[team].touches++;
      state.hasShot[shooter] = false;
      this.events.push({ type: 'touch', team, player });
    }
    if (!state.hasShot[shooter] && isOnTarget(puck, team)) {
      state.stats[team].shots++;
      state.hasShot[shooter] = true;
      this.events.push({ type: 'shot', team, player });
    }
    state.lastContacts[player] = state.clock;
    this.possession.contact(player, puck.x, puck.z, isNewTouch);
  }

  goal(team: number): void {
    const { score, stats } = this.state;
    const lastPlayer = this.possession.state.player;
    this.possession.settle(team);
    score[team]++;
    if (!this.puckWasTouched) return void this.events.push({ type: 'goal', team });
    if (this.teamOf(lastPlayer) !== team) stats[1 - team].ownGoals++;
    this.events.push({ type: 'goal', team, player: lastPlayer });
  }

  puckDropped(): void {
    this.possession.reset();
  }
}

/** Whether the puck, left alone, would slide straight into the goal that `team` attacks. */
function isOnTarget({ x, z, vx, vz }: PlanarBody, team: number): boolean {
  const seconds = (attackSign(team) * RINK.halfLength - z) / vz;
  const speed = Math.sqrt(vx * vx + vz * vz);
  return seconds > 0 && Math.abs(x + vx * seconds) < RINK.goalHalfWidth && speed > 2 * PUCK.slowing * seconds;
}
