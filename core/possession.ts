import type { GameEvent } from './arena.js';
import { length2 } from './math/index.js';

export const NOBODY = -1;
/** In metres, from where the ball left the passer to where it met the receiver. */
const SHORTEST_COMPLETED_PASS = 3;

type Play = GameEvent & { readonly team: number };

/** Follows who has a ball or a puck, for the plays that count only if the next touch or goal is their team's too. */
export class Possession {
  readonly state = {
    /** Who had the last contact, and where the ball was. */
    player: NOBODY,
    x: 0,
    z: 0,
    /** How many touches in a row that player's team has had. */
    touches: 0,
    unconfirmed: null as Play | null,
  };

  constructor(
    private readonly teamOf: (player: number) => number,
    private readonly count: (play: Play) => void,
  ) {}

  /** The team that had the last contact. */
  get team(): number {
    return this.state.player === NOBODY ? NOBODY : this.teamOf(this.state.player);
  }

  /** How far the ball has come from a team-mate of this player. It is 0 if it came from anybody else. */
  passLength(player: number, x: number, z: number): number {
    const { state } = this;
    return player !== state.player && this.team === this.teamOf(player) ? length2(x - state.x, z - state.z) : 0;
  }

  /** A contact that only prolongs a touch confirms nothing, but it does take the ball from the other team. */
  contact(player: number, x: number, z: number, isNewTouch: boolean): void {
    const { state } = this;
    const team = this.teamOf(player);
    if (team !== this.team) state.touches = 0;
    if (isNewTouch || team !== this.team) this.settle(team);
    if (isNewTouch) state.touches++;
    if (isNewTouch && this.passLength(player, x, z) >= SHORTEST_COMPLETED_PASS)
      this.countIfKept({ type: 'completedPass', team, player: state.player, receiver: player });
    state.player = player;
    state.x = x;
    state.z = z;
  }

  countIfKept(play: Play): void {
    this.state.unconfirmed = play;
  }

  /** Call with the team that has scored. */
  settle(team: number): void {
    const { unconfirmed } = this.state;
    this.state.unconfirmed = null;
    if (unconfirmed?.team === team) this.count(unconfirmed);
  }

  /** The ball has been placed. */
  reset(): void {
    this.state.player = NOBODY;
    this.state.unconfirmed = null;
  }
}
