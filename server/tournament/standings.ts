import { headlineOf, type MatchResult } from '../match/result.js';
import { bradleyTerry, type Rating } from './statistics/bradley-terry.js';
import { nashAveraging } from './statistics/nash.js';

export interface WinRecord {
  won: number;
  drawn: number;
  lost: number;
}

/** In order of precedence. Higher is better. */
export type Marks = Readonly<Record<string, number>>;

/** One entrant's row in a tournament's table. */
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

/** A tournament's standings and head-to-head results. */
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

type Entrants = readonly { label: string; hash: string }[];

/** Adds up results as they come. */
export class Tally {
  private matches = 0;
  private readonly standings: Standing[];
  private readonly records: WinRecord[][];

  constructor(entrants: Entrants, marks: readonly (Marks | undefined)[] = []) {
    this.standings = entrants.map(({ label, hash }, entrant): Standing => ({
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
    this.records = entrants.map(() => entrants.map(blankTally));
  }

  /** An outcome with one entrant is of a game that is played for a score, and so is neither won nor lost. */
  add({ entrants, result }: Outcome): void {
    this.matches++;
    entrants.forEach((entrant, side) => {
      const standing = this.standings[entrant];
      credit(standing, result, side);
      if (entrants.length === 1) return;
      const verdict = verdictOf(result.winner, side);
      standing[verdict]++;
      standing.goalsAgainst += result.score[1 - side];
      this.records[entrant][entrants[1 - side]][verdict]++;
    });
  }

  /** What each entrant took from each other one. */
  points(): number[][] {
    return this.records.map((row) => row.map(({ won, drawn }) => won + drawn / 2));
  }

  /** Later results leave it as it is. */
  table(ratings: readonly Rating[], decimals = 1): Table {
    const standings = this.standings.map((standing, entrant): Standing => {
      const { rating, margin } = ratings[entrant];
      return {
        ...standing,
        rating: rounded(rating, decimals),
        interval: [rounded(rating - margin, decimals), rounded(rating + margin, decimals)],
        stats: Object.fromEntries(Object.entries(standing.stats).map(([name, total]) => [name, rounded(total, 6)])),
      };
    });
    const order = standings.sort(byMerit).map(({ entrant }) => entrant);
    const headToHead = order.map((row) => order.map((column) => ({ ...this.records[row][column] })));
    return { matches: this.matches, standings, headToHead };
  }
}

export function tabulate(
  entrants: Entrants,
  outcomes: readonly Outcome[],
  marks?: readonly (Marks | undefined)[],
): Table {
  const tally = new Tally(entrants, marks);
  for (const outcome of outcomes) tally.add(outcome);
  return tally.table(bradleyTerry(tally.points()));
}

function byMerit(a: Standing, b: Standing): number {
  const merits = ({ marks, played, rating, goalsFor, goalsAgainst }: Standing): number[] => [
    Number(marks !== undefined),
    ...Object.values(marks ?? {}),
    Number(played > 0),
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

function credit(standing: Standing, { score, teams }: MatchResult, side: number): void {
  const { status, message, stats } = teams[side];
  standing.played++;
  standing.goalsFor += score[side];
  for (const name in stats) standing.stats[name] = (standing.stats[name] ?? 0) + stats[name];
  if (status === 'ok') return;
  standing.forfeits++;
  standing.fault ??= `${status}: ${message}`;
}
