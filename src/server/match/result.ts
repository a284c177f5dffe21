import type { Status } from '../../agents/agent.js';

export interface TeamResult {
  /** As the user typed it. */
  readonly agent: string;
  readonly hash: string;
  readonly status: Status;
  /** Why the status is not `ok`. */
  readonly message?: string;
  readonly stats: Record<string, number>;
  /** The end of what the bot printed. */
  readonly log?: string;
}

export interface MatchResult {
  readonly arena: string;
  readonly seed: number;
  readonly score: readonly number[];
  /** A side's index, or null for a draw. A side that forfeits cannot win, whatever the score. */
  readonly winner: number | null;
  /** Simulated time. */
  readonly seconds: number;
  readonly hash: string;
  readonly teams: readonly TeamResult[];
}

export function winnerOf(score: readonly number[], teams: readonly { status: Status }[]): number | null {
  const standing = score.map((points, team) => (teams[team].status === 'ok' ? points : -Infinity));
  const best = Math.max(...standing);
  const first = standing.indexOf(best);
  return best > -Infinity && first === standing.lastIndexOf(best) ? first : null;
}
