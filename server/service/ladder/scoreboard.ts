import type { Threads } from '../../../core/node/threads.js';
import { Tally, type Table } from '../../tournament/standings.js';
import { NORMAL_95, type Rating } from '../../tournament/statistics/bradley-terry.js';
import type { IndexedMatch } from '../match-index.js';
import type { Contender } from './field.js';
import { keyOf, type Slot } from './schedule.js';

export interface Counted extends Slot<Contender>, Pick<IndexedMatch, 'number' | 'record'> {
  /** A match that was played under other conditions counts until it has been played again. */
  readonly isCurrent: boolean;
}

/** The results that count on a ladder, which are the latest of each slot, and the standings that follow from them. */
export class Scoreboard {
  private readonly counted = new Map<string, Counted>();
  private places = new Map<Contender, number>();
  /** It can only add, so it is made anew once a result has been taken away. */
  private tally?: Tally;
  private currentGames = new Map<Contender, number>();

  constructor(
    private readonly isSolo: boolean,
    private readonly fits: Threads,
  ) {}

  /** Drops the results of all others. */
  seat(members: readonly Contender[]): void {
    this.places = new Map(members.map((member, place) => [member, place]));
    for (const [key, { sides }] of this.counted)
      if (!sides.every((side) => this.places.has(side))) this.counted.delete(key);
    this.tally = undefined;
  }

  add(match: Counted): void {
    const earlier = this.counted.get(keyOf(match));
    if (earlier && earlier.number >= match.number) return;
    this.counted.set(keyOf(match), match);
    if (earlier) this.tally = undefined;
    else if (this.tally) this.credit(this.tally, match);
  }

  /** Oldest first. */
  matches(): Counted[] {
    return [...this.counted.values()].sort((a, b) => a.number - b.number);
  }

  /** How many of a member's matches were played under the present conditions, as of the last `table`. */
  currentGamesOf(member: Contender): number {
    return this.currentGames.get(member) ?? 0;
  }

  /** Also brings each member's estimate up to date. `seat` must wait for it. */
  async table(isComplete: boolean): Promise<Table> {
    const members = [...this.places.keys()];
    const ratings: Rating[] = this.isSolo
      ? this.meanScores()
      : await this.fits.run(this.tallied().points(), { name: 'bradleyTerry' });
    members.forEach((member, place) => (member.estimate = ratings[place]));
    if (this.isSolo) return { ...this.tallied().table(ratings, 2), headToHead: [] };
    const table = this.tallied().table(ratings);
    return isComplete ? this.fits.run(table, { name: 'withNashAverages' }) : table;
  }

  private tallied(): Tally {
    if (this.tally) return this.tally;
    const tally = new Tally([...this.places.keys()].map(({ name, hash }) => ({ label: name, hash })));
    this.currentGames = new Map();
    for (const match of this.counted.values()) this.credit(tally, match);
    return (this.tally = tally);
  }

  private credit(tally: Tally, { sides, record, isCurrent }: Counted): void {
    tally.add({ entrants: sides.map((side) => this.places.get(side)!), result: record });
    if (isCurrent) for (const side of sides) this.currentGames.set(side, this.currentGamesOf(side) + 1);
  }

  /** A forfeit counts as 0, or as the lowest score of all if that is less, so that it never pays to give up. */
  private meanScores(): Rating[] {
    const matches = [...this.counted.values()];
    const least = matches.reduce((lowest, { record }) => Math.min(lowest, record.score[0]), 0);
    const scores = [...this.places.keys()].map((): number[] => []);
    for (const { sides, record } of matches)
      scores[this.places.get(sides[0])!].push(record.teams[0].status === 'ok' ? record.score[0] : least);
    return scores.map(meanOf);
  }
}

function meanOf(scores: readonly number[]): Rating {
  const count = Math.max(1, scores.length);
  const mean = scores.reduce((sum, score) => sum + score, 0) / count;
  const variance = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / Math.max(1, count - 1);
  return { rating: mean, margin: NORMAL_95 * Math.sqrt(variance / count) };
}
