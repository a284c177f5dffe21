import type { GameEvent } from '../../core/arena.js';
import type { GroundPoint } from '../../core/scene.js';
import type { Frame, MatchDescription } from '../../server/wire.js';
import { rosterOf } from '../match-view/teams.js';
import { FLOATS_PER_POSE, floatsOf } from '../scene/poses.js';

/** A heat map needs no more, and a long match would otherwise keep millions of places. */
const MOST_PLACES = 4000;

export interface PlayerSummary {
  readonly team: number;
  /** As on its tag. */
  readonly number: number;
  /** Where it was, at even intervals. */
  readonly places: GroundPoint[];
  /** Its events, by type. */
  readonly counts: Map<string, number>;
  /** Its passes, by receiver. */
  readonly passes: Map<PlayerSummary, number>;
}

export interface Attempt {
  readonly player: PlayerSummary;
  readonly place: GroundPoint;
  readonly seconds: number;
  hasScored: boolean;
}

function increment<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** What a match's maps show, gathered from its frames in order. */
export class MatchSummary {
  readonly players: readonly PlayerSummary[];
  readonly shots: Attempt[] = [];
  /** By team, the goals that no shot scored, such as own goals. */
  readonly otherGoals = new Map<number, number>();
  private readonly bodies: readonly number[];
  private readonly stride: number;
  /** By team, the shot that a goal would be put down to. */
  private readonly latestShots = new Map<number, Attempt>();
  private previous?: Frame;

  constructor(readonly view: MatchDescription) {
    this.players = rosterOf(view).map(({ team, place }) => ({
      team,
      number: place + 1,
      places: [],
      counts: new Map(),
      passes: new Map(),
    }));
    this.bodies = this.players.map((_, player) => view.scene.bodies.findIndex((body) => body.player === player));
    this.stride = Math.ceil(view.seconds / view.stepSeconds / MOST_PLACES);
  }

  /** Takes the frames that follow those so far. */
  add(frames: readonly Frame[]): void {
    for (const frame of frames) this.follow(frame);
  }

  private follow(frame: Frame): void {
    if (frame.step % this.stride === 0) {
      const poses = floatsOf(frame);
      this.bodies.forEach((body, player) => body >= 0 && this.players[player].places.push(placeOf(poses, body)));
    }
    for (const event of frame.events) this.note(event, frame);
    this.previous = frame;
  }

  private note({ type, team = -1, player: number = -1, receiver = -1 }: GameEvent, frame: Frame): void {
    const { players, latestShots, view } = this;
    const { maps = {}, camera } = view.scene;
    if (type === 'goal') {
      if (latestShots.has(team)) latestShots.get(team)!.hasScored = true;
      else increment(this.otherGoals, team);
      latestShots.clear();
    }
    const player = players[number];
    if (!player) return;
    increment(player.counts, type);
    if (type === maps.pass && players[receiver]) increment(player.passes, players[receiver]);
    if (type === maps.touch) latestShots.delete(player.team);
    if (type !== maps.shot) return;
    // By the end of its step, the ball may be in the net or back on the centre spot.
    const place = placeOf(floatsOf(this.previous ?? frame), camera.focus);
    const shot = { player, place, seconds: frame.step * view.stepSeconds, hasScored: false };
    this.shots.push(shot);
    latestShots.set(player.team, shot);
  }
}

const placeOf = (poses: Float32Array, body: number): GroundPoint => [
  poses[body * FLOATS_PER_POSE],
  poses[body * FLOATS_PER_POSE + 2],
];
