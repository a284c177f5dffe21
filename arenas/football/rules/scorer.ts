import type { GameEvent } from '../../../core/arena.js';
import { PHYSICS_STEPS, SOLVER } from '../../../core/bodies/humanoid/rig.js';
import { length2 } from '../../../core/math/index.js';
import { NOBODY, Possession } from '../../../core/possession.js';
import type { Ball } from './ball.js';
import type { Footballer } from './field.js';
import { attackSign, isInPenaltyArea, type Pitch } from './pitch.js';

const ticksIn = (seconds: number): number => Math.round(seconds / SOLVER.stepSeconds);

/** Contacts of one player that are less than half a second apart are one touch. */
const TICKS_BETWEEN_TOUCHES = ticksIn(0.5);
export const SHORTEST_PASS = 2;
/** A shot is at least this fast, and at that speed would be between the posts within this time. */
const SHOT = { speed: 4, seconds: 1.5 };
/** A stopped shot is a save once no goal has followed for this long. */
const TICKS_TO_CONFIRM_SAVE = ticksIn(2);
/** A player has the ball if it is this near its pelvis, and its team has had this many touches in a row. */
const CONTROL = { metres: 1.5, touches: 2 };

const STAT_OF = {
  touch: 'touches',
  pass: 'passes',
  shot: 'shots',
  fall: 'falls',
  getUp: 'getUps',
  completedPass: 'completedPasses',
  save: 'saves',
  tackle: 'tackles',
} as const;
type Counted = keyof typeof STAT_OF;

/** The stats that football's first replays lack, as they stand at kick-off. */
export const ADDED_STATS = { completedPasses: 0, saves: 0, tackles: 0 };

type MovingBall = Pick<Ball, 'position' | 'velocity'>;

/** Keeps the score, the stats and the events. A tick is one physics step. */
export class FootballScorer {
  readonly events: GameEvent[] = [];
  readonly state;
  readonly possession = new Possession(
    (player) => this.teamOf(player),
    (play) => this.record(play),
  );

  constructor(
    private readonly teams: readonly number[],
    private readonly pitch: Pitch,
    private readonly players: readonly Pick<Footballer, 'pose'>[],
    private readonly sharedShots = false,
  ) {
    const blank = { touches: 0, passes: 0, shots: 0, falls: 0, getUps: 0, distance: 0, possession: 0, ...ADDED_STATS };
    this.state = {
      score: [0, 0],
      stats: [{ ...blank }, { ...blank }],
      ticks: 0,
      lastContacts: Array<number>(teams[0] + teams[1]).fill(-TICKS_BETWEEN_TOUCHES),
      /** Whether each player's latest touch has counted as a shot. */
      hasShot: Array<boolean>(teams[0] + teams[1]).fill(false),
      /** The team whose shot has not been touched since, and whether that is heading between the posts. */
      shot: { team: NOBODY, isOnTarget: false },
      /** Who has stopped a shot, and the tick at which that becomes a save. */
      stop: { player: NOBODY, until: 0 },
    };
  }

  teamOf(player: number): number {
    return Number(player >= this.teams[0]);
  }

  count(type: Counted, player: number): void {
    this.record({ type, team: this.teamOf(player), player });
  }

  /** The team that touched the ball last has possession. */
  tick(): void {
    const { state } = this;
    const { team } = this.possession;
    if (++state.ticks >= state.stop.until) this.confirmSave();
    if (team !== NOBODY) state.stats[team].possession += SOLVER.stepSeconds;
  }

  /** Whole control steps since a player last met the ball. Infinity if it has not since the ball was placed. */
  stepsSinceContact(player: number): number {
    const { ticks, lastContacts } = this.state;
    return lastContacts[player] < 0 ? Infinity : Math.floor((ticks - lastContacts[player]) / PHYSICS_STEPS);
  }

  travelled(player: number, metres: number): void {
    this.state.stats[this.teamOf(player)].distance += metres;
  }

  contact(player: number, ball: MovingBall): void {
    const { possession } = this;
    const { lastContacts, hasShot, shot, ticks } = this.state;
    const shooter = this.sharedShots ? 0 : player;
    const team = this.teamOf(player);
    const { x, z } = ball.position;
    const isNewTouch = ticks - lastContacts[player] >= TICKS_BETWEEN_TOUCHES;
    const stopsShot = this.followShot(player, ball, isNewTouch);
    const takesBall = isNewTouch && !stopsShot && possession.team === 1 - team && this.isUnderControl(x, z);
    if (isNewTouch) {
      this.count('touch', player);
      if (possession.passLength(player, x, z) >= SHORTEST_PASS) this.count('pass', possession.state.player);
      hasShot[shooter] = false;
    }
    if (!hasShot[shooter] && this.isShot(ball, team)) {
      this.count('shot', player);
      hasShot[shooter] = true;
      shot.team = team;
    }
    lastContacts[player] = ticks;
    possession.contact(player, x, z, isNewTouch);
    if (takesBall) possession.countIfKept({ type: 'tackle', team, player });
  }

  /** Call after the contacts of each move, since a contact shows only how the ball leaves it. */
  ballMoved(ball: MovingBall): void {
    const { shot } = this.state;
    shot.isOnTarget = shot.team !== NOBODY && this.isOnTarget(ball, shot.team);
  }

  goal(team: number): void {
    const { player } = this.possession.state;
    this.possession.settle(team);
    if (this.teamOf(this.state.stop.player) === team) this.confirmSave();
    this.state.stop.player = NOBODY;
    this.state.score[team]++;
    this.events.push({ type: 'goal', team, ...(player !== NOBODY && { player }) });
  }

  ballPlaced(): void {
    const { lastContacts, shot, stop } = this.state;
    this.possession.reset();
    shot.team = stop.player = NOBODY;
    lastContacts.fill(-TICKS_BETWEEN_TOUCHES);
  }

  private record(event: GameEvent): void {
    this.state.stats[event.team!][STAT_OF[event.type as Counted]]++;
    this.events.push(event);
  }

  /** Returns whether this contact stops a shot that was on target. */
  private followShot(player: number, { position }: MovingBall, isNewTouch: boolean): boolean {
    const { shot, stop, ticks } = this.state;
    const team = this.teamOf(player);
    const stops = shot.team === 1 - team && shot.isOnTarget;
    // Whatever comes of an attacker's new touch is no longer the stopped shot's doing.
    if (isNewTouch && team !== this.teamOf(stop.player)) this.confirmSave();
    if (isNewTouch || player !== this.possession.state.player) shot.team = NOBODY;
    if (stops && isInPenaltyArea(this.pitch, team, position.x, position.z)) {
      stop.player = player;
      stop.until = ticks + TICKS_TO_CONFIRM_SAVE;
    }
    return stops;
  }

  private confirmSave(): void {
    const { stop } = this.state;
    if (stop.player !== NOBODY) this.count('save', stop.player);
    stop.player = NOBODY;
  }

  private isUnderControl(x: number, z: number): boolean {
    const { player, touches } = this.possession.state;
    const { pose } = this.players[player];
    return touches >= CONTROL.touches && length2(pose[0] - x, pose[2] - z) <= CONTROL.metres;
  }

  private isShot(ball: MovingBall, team: number): boolean {
    return this.isOnTarget(ball, team) && length2(ball.velocity.x, ball.velocity.z) >= SHOT.speed;
  }

  private isOnTarget({ position, velocity }: MovingBall, team: number): boolean {
    const seconds = (attackSign(team) * this.pitch.halfLength - position.z) / velocity.z;
    return (
      seconds >= 0 && seconds <= SHOT.seconds && Math.abs(position.x + velocity.x * seconds) < this.pitch.goal.halfWidth
    );
  }
}
