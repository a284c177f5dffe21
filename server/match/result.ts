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

/** How a match ended. */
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
  const standing = teams.map(({ status }, team) => (status === 'ok' ? score[team] : -Infinity));
  const best = Math.max(...standing);
  const first = standing.indexOf(best);
  return best > -Infinity && first === standing.lastIndexOf(best) ? first : null;
}

/** The first line of a forfeit's message. The rest may hold a stack, or what the bot printed. */
export const headlineOf = (message: string): string => message.split('\n', 1)[0];

/** Logs and the details of a fault are for a bot's owner alone. */
export function resultSeenBy(result: MatchResult, isOwn: (side: number) => boolean = () => false): MatchResult {
  const teams = result.teams.map((team, side) => {
    const { log: _log, message, ...open } = team;
    return isOwn(side) ? team : { ...open, ...(message && { message: headlineOf(message) }) };
  });
  return { ...result, teams };
}
