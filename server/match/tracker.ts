// Where things happened, worked out from poses and events alone. It imports nothing from Node.
import type { GameEvent } from '../../core/arena.js';
import { length2 } from '../../core/math/index.js';
import { POSE_SIZE, type Scene, type Vector3 } from '../../core/scene.js';

/** Nothing travels this many camera distances in a second, unless the referee puts it there. */
const TELEPORT_SPEED = 4;

/** In the scene's metres, which are the same for every side. */
export interface Positions {
  readonly step: number;
  readonly seconds: number;
  /** By player. One that no body stands for has none. */
  readonly players: readonly (Vector3 | undefined)[];
  /** That of the body which play revolves around, such as the ball. */
  readonly focus?: Vector3;
}

/** Its places are those after its step, or before it if that ends with a restart, as a goal's does. */
export interface PlacedEvent extends GameEvent {
  readonly step: number;
  readonly seconds: number;
  /** That of its player. */
  readonly place?: Vector3;
  readonly focus?: Vector3;
}

export interface PlayerStats {
  readonly player: number;
  readonly team: number;
  /** Metres over the ground, without those that the referee moved it. */
  distance: number;
  /** By type. An event that counts for another side has `own` before its type, as in `ownGoal`. */
  readonly events: Map<string, number>;
}

export const teamsOfPlayers = (teams: readonly number[]): number[] =>
  teams.flatMap((count, team) => Array<number>(count).fill(team));

export const secondsAt = (step: number, stepSeconds: number): number => Number((step * stepSeconds).toFixed(6));

/** Follows a match step by step, and keeps each player's totals. */
export class Tracker {
  readonly players: readonly PlayerStats[];
  private readonly bodies: readonly number[];
  private latest?: Positions;

  constructor(
    private readonly scene: Scene,
    teams: readonly number[],
    private readonly stepSeconds: number,
  ) {
    this.players = teamsOfPlayers(teams).map((team, player) => ({ player, team, distance: 0, events: new Map() }));
    this.bodies = this.players.map(({ player }) => scene.bodies.findIndex((body) => body.player === player));
  }

  /** `events` are those of the step that led to these poses. Unless it `counts`, the step adds to nobody's totals. */
  add(
    step: number,
    poses: Float32Array,
    events: readonly GameEvent[],
    counts = true,
  ): { positions: Positions; events: PlacedEvent[] } {
    const placeOf = (body: number): Vector3 | undefined => {
      const at = body * POSE_SIZE;
      return at in poses ? [poses[at], poses[at + 1], poses[at + 2]] : undefined;
    };
    const seconds = secondsAt(step, this.stepSeconds);
    const positions = { step, seconds, players: this.bodies.map(placeOf), focus: placeOf(this.scene.camera.focus) };
    const before = this.latest ?? positions;
    this.latest = positions;
    const { players, focus } = this.withoutRestart(before, positions);
    if (counts) {
      for (const stats of this.players)
        stats.distance += metresBetween(before.players[stats.player], players[stats.player]);
      for (const event of events) this.count(event);
    }
    return {
      positions,
      events: events.map((event) => ({ ...event, step, seconds, place: players[event.player ?? -1], focus })),
    };
  }

  /** Leaves whatever the referee moved in this step where it was before. */
  private withoutRestart(before: Positions, after: Positions): Positions {
    const longest = this.scene.camera.distance * Math.min(1, TELEPORT_SPEED * (after.seconds - before.seconds));
    // When the ball is put back, so are the players, some of them by too little to tell.
    if (metresBetween(before.focus, after.focus) > longest) return before;
    const players = after.players.map((place, player) =>
      metresBetween(before.players[player], place) > longest ? before.players[player] : place,
    );
    return { ...after, players };
  }

  private count({ type, team, player = -1 }: GameEvent): void {
    const stats: PlayerStats | undefined = this.players[player];
    if (!stats) return;
    const name =
      (team ?? stats.team) === stats.team ? type : `own${type.replace(/^./, (first) => first.toUpperCase())}`;
    stats.events.set(name, (stats.events.get(name) ?? 0) + 1);
  }
}

const metresBetween = (from?: Vector3, to?: Vector3): number =>
  from && to ? length2(to[0] - from[0], to[2] - from[2]) : 0;
