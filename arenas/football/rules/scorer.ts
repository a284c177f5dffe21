import type { GameEvent } from '../../../core/arena.js';
import { PHYSICS_STEPS, SOLVER } from '../../../core/bodies/humanoid/rig.js';
import { length2 } from '../../../core/math/index.js';
import type { Ball } from './ball.js';
import { attackSign, type Pitch } from './pitch.js';

/** Contacts of one player that are less than half a second apart are one touch. */
const TICKS_BETWEEN_TOUCHES = Math.round(0.5 / SOLVER.stepSeconds);
export const SHORTEST_PASS = 2;
/** A shot is at least this fast, and at that speed would be between the posts within this time. */
const SHOT = { speed: 4, seconds: 1.5 };
const NOBODY = -1;

type Counted = 'touch' | 'pass' | 'shot' | 'fall' | 'getUp';
const STAT_OF = { touch: 'touches', pass: 'passes', shot: 'shots', fall: 'falls', getUp: 'getUps' } as const;

/** Keeps the score, the stats and the events. A tick is one physics step. */
export class FootballScorer {
  readonly events: GameEvent[] = [];
  readonly state;

  constructor(
    private readonly teams: readonly number[],
    private readonly pitch: Pitch,
    private readonly sharedShots = false,
  ) {
    const blank = { touches: 0, passes: 0, shots: 0, falls: 0, getUps: 0, distance: 0, possession: 0 };
    this.state = {
      score: [0, 0],
      stats: [{ ...blank }, { ...blank }],
      ticks: 0,
      lastContacts: Array<number>(teams[0] + teams[1]).fill(-TICKS_BETWEEN_TOUCHES),
      /** Who had the last contact, and where the ball was. */
      last: { player: NOBODY, x: 0, z: 0 },
      /** Whether each player's latest touch has counted as a shot. */
      hasShot: Array<boolean>(teams[0] + teams[1]).fill(false),
    };
  }

  teamOf(player: number): number {
    return Number(player >= this.teams[0]);
  }

  count(type: Counted, player: number): void {
    const team = this.teamOf(player);
    this.state.stats[team][STAT_OF[type]]++;
    this.events.push({ type, team, player });
  }

  /** The team that touched the ball last has possession. */
  tick(): void {
    const { last, stats } = this.state;
    this.state.ticks++;
    if (last.player !== NOBODY) stats[this.teamOf(last.player)].possession += SOLVER.stepSeconds;
  }

  /** Whole control steps since a player last met the ball. Infinity if it has not since the ball was placed. */
  stepsSinceContact(player: number): number {
    const { ticks, lastContacts } = this.state;
    return lastContacts[player] < 0 ? Infinity : Math.floor((ticks - lastContacts[player]) / PHYSICS_STEPS);
  }

  travelled(player: number, metres: number): void {
    this.state.stats[this.teamOf(player)].distance += metres;
  }

  contact(player: number, ball: Pick<Ball, 'position' | 'velocity'>): void {
    const { last, lastContacts, hasShot, ticks } = this.state;
    const shooter = this.sharedShots ? 0 : player;
    const { x, z } = ball.position;
    if (ticks - lastContacts[player] >= TICKS_BETWEEN_TOUCHES) {
      this.count('touch', player);
      if (this.lastWasTeammateOf(player) && length2(x - last.x, z - last.z) >= SHORTEST_PASS) {
        this.count('pass', last.player);
      }
      hasShot[shooter] = false;
    }
    if (!hasShot[shooter] && this.isShot(ball, this.teamOf(player))) {
      this.count('shot', player);
      hasShot[shooter] = true;
    }
    lastContacts[player] = ticks;
    last.player = player;
    last.x = x;
    last.z = z;
  }

  goal(team: number): void {
    const { player } = this.state.last;
    this.state.score[team]++;
    this.events.push({ type: 'goal', team, ...(player !== NOBODY && { player }) });
  }

  ballPlaced(): void {
    this.state.last.player = NOBODY;
    this.state.lastContacts.fill(-TICKS_BETWEEN_TOUCHES);
  }

  private lastWasTeammateOf(player: number): boolean {
    const other = this.state.last.player;
    return other !== NOBODY && other !== player && this.teamOf(other) === this.teamOf(player);
  }

  private isShot({ position, velocity }: Pick<Ball, 'position' | 'velocity'>, team: number): boolean {
    const seconds = (attackSign(team) * this.pitch.halfLength - position.z) / velocity.z;
    const onTarget =
      seconds >= 0 &&
      seconds <= SHOT.seconds &&
      Math.abs(position.x + velocity.x * seconds) < this.pitch.goal.halfWidth;
    return onTarget && length2(velocity.x, velocity.z) >= SHOT.speed;
  }
}
