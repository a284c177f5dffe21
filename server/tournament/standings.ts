import { headlineOf, type MatchResult } from '../match/result.js';
import { bradleyTerry } from './statistics/bradley-terry.js';
import { nashAveraging } from './statistics/nash.js';

export interface WinRecord {
  won: number;
  drawn: number;
  lost: number;
}

/** In order of precedence. Higher is better. */
export type Marks = Readonly<Record<string, number>>;

export interface Standing extends WinRecord {
  readonly agent: string;
  /** Its place in the list of entrants, from 0. */
  readonly entrant: number;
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
  /** What the format ranks by ahead of the rating, such as Swiss points or a grade. */
  readonly marks?: Marks;
  /** Its weight in the maximum-entropy equilibrium, and the share of points that it takes against that mixture. */
  readonly nash?: { readonly weight: number; readonly average: number };
}

export interface Table {
  /** How many have been played. */
  readonly matches: number;
  /** Best first. */
  readonly standings: readonly Standing[];
  /** Row against column, both in the order of `standings`. */
  readonly headToHead: readonly (readonly WinRecord[])[];
}

/** A result, and which entrant played each side. */
export interface Outcome {
  readonly entrants: readonly number[];
  readonly result: MatchResult;
}

const blankTally = (): WinRecord => ({ won: 0, drawn: 0, lost: 0 });
const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals));

export function tabulate(
  entrants: readonly { label: string; hash: string }[],
  outcomes: readonly Outcome[],
  marks: readonly (Marks | undefined)[] = [],
): Table {
  const standings = entrants.map(({ label, hash }, entrant): Standing => ({
    agent: label,
    entrant,
    hash,
    played: 0,
    ...blankTally(),
    goalsFor: 0,
    goalsAgainst: 0,
    forfeits: 0,
    rating: 0,
    interval: [0, 0],
    stats: {},
    ...(marks[entrant] && { marks: marks[entrant] }),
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

function byMerit(a: Standing, b: Standing): number {
  const merits = ({ marks, rating, goalsFor, goalsAgainst }: Standing): number[] => [
    Number(marks !== undefined),
    ...Object.values(marks ?? {}),
    rating,
    goalsFor - goalsAgainst,
    goalsFor,
  ];
  return byDescending(merits(a), merits(b));
}

/** Compares lists of merits, of which the first that differs decides. */
export const byDescending = (a: readonly number[], b: readonly number[]): number =>
  a.map((merit, index) => b[index] - merit).find((gap) => gap !== 0) ?? 0;

/** What the entrant took from one match: 1, a half or 0. */
export const pointsIn = ({ entrants, result: { winner } }: Outcome, entrant: number): number =>
  winner === null ? 0.5 : Number(entrants[winner] === entrant);

/** Its time grows with the cube of the field. */
const MAX_NASH_ENTRANTS = 256;

/** Adds Nash averaging, if everybody has met everybody. */
export function withNashAverages(table: Table): Table {
  const advantages = table.headToHead.map((tallies, row) =>
    tallies.map(({ won, drawn, lost }, column) => (row === column ? 0 : (won - lost) / (won + drawn + lost))),
  );
  if (advantages.length > MAX_NASH_ENTRANTS || advantages.flat().some(Number.isNaN)) return table;
  const nash = nashAveraging(advantages).map(({ weight, advantage }) => ({
    weight: rounded(weight, 3),
    average: rounded((1 + advantage) / 2, 3),
  }));
  return { ...table, standings: table.standings.map((standing, row) => ({ ...standing, nash: nash[row] })) };
}

/** The details of a fault are for a bot's owner alone. */
export function tableSeenBy(table: Table, isOwn: (agent: string) => boolean = () => false): Table {
  const standings = table.standings.map((row) =>
    row.fault && !isOwn(row.agent) ? { ...row, fault: headlineOf(row.fault) } : row,
  );
  return { ...table, standings };
}

export const verdictOf = (winner: number | null, side: number): keyof WinRecord =>
  winner === null ? 'drawn' : winner === side ? 'won' : 'lost';

function credit(standing: Standing, tally: WinRecord, { score, winner, teams }: MatchResult, side: number): void {
  const verdict = verdictOf(winner, side);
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
