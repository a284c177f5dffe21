import type { MatchResult } from '../match/result.js';
import { bradleyTerry } from './bradley-terry.js';

export interface Tally {
  won: number;
  drawn: number;
  lost: number;
}

export interface Standing extends Tally {
  readonly agent: string;
  readonly hash: string;
  played: number;
  goalsFor: number;
  goalsAgainst: number;
  forfeits: number;
  /** The status and message of its first forfeit. */
  fault?: string;
  /** On Elo's scale, averaging 1500. */
  rating: number;
  /** 95%, relative to the field's average. */
  interval: [low: number, high: number];
  /** Totals. */
  readonly stats: Record<string, number>;
}

export interface Table {
  /** How many have been played. */
  readonly matches: number;
  /** Best first. */
  readonly standings: readonly Standing[];
  /** Row against column, both in the order of `standings`. */
  readonly headToHead: readonly (readonly Tally[])[];
}

/** A result, and which entrant played each side. */
export interface Outcome {
  readonly entrants: readonly number[];
  readonly result: MatchResult;
}

const blankTally = (): Tally => ({ won: 0, drawn: 0, lost: 0 });
const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals));

export function tabulate(entrants: readonly { label: string; hash: string }[], outcomes: readonly Outcome[]): Table {
  const standings = entrants.map(({ label, hash }): Standing => ({
    agent: label,
    hash,
    played: 0,
    ...blankTally(),
    goalsFor: 0,
    goalsAgainst: 0,
    forfeits: 0,
    rating: 0,
    interval: [0, 0],
    stats: {},
  }));
  const tallies = entrants.map(() => entrants.map(blankTally));
  for (const { entrants: seated, result } of outcomes) {
    seated.forEach((entrant, side) => credit(standings[entrant], tallies[entrant][seated[1 - side]], result, side));
  }

  const ratings = bradleyTerry(tallies.map((row) => row.map(({ won, drawn }) => won + drawn / 2)));
  standings.forEach((standing, entrant) => {
    const { rating, margin } = ratings[entrant];
    standing.rating = rounded(rating, 1);
    standing.interval = [rounded(rating - margin, 1), rounded(rating + margin, 1)];
    for (const name in standing.stats) standing.stats[name] = rounded(standing.stats[name], 6);
  });

  const order = [...standings.keys()].sort((a, b) => byMerit(standings[a], standings[b]));
  return {
    matches: outcomes.length,
    standings: order.map((entrant) => standings[entrant]),
    headToHead: order.map((row) => order.map((column) => tallies[row][column])),
  };
}

const byMerit = (a: Standing, b: Standing): number =>
  b.rating - a.rating || b.goalsFor - b.goalsAgainst - (a.goalsFor - a.goalsAgainst) || b.goalsFor - a.goalsFor;

function credit(standing: Standing, tally: Tally, { score, winner, teams }: MatchResult, side: number): void {
  const verdict = winner === null ? 'drawn' : winner === side ? 'won' : 'lost';
  const { status, message, stats } = teams[side];
  standing.played++;
  standing[verdict]++;
  tally[verdict]++;
  standing.goalsFor += score[side];
  standing.goalsAgainst += score[1 - side];
  for (const name in stats) standing.stats[name] = (standing.stats[name] ?? 0) + stats[name];
  if (status === 'ok') return;
  standing.forfeits++;
  standing.fault ??= `${status}: ${message}`;
}
