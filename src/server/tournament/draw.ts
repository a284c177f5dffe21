import { createHash } from 'node:crypto';
import { deriveSeed } from '../../arenas/math/random.js';
import type { MatchSpec } from '../match/spec.js';
import type { TournamentPlan } from './plan.js';

export interface Fixture {
  /** The same in every run, whoever else is entered and in whatever order. */
  readonly key: string;
  /** Which entrant plays each side. */
  readonly entrants: readonly number[];
  readonly seed: number;
  /** Counts the side-swapped pairs between these two. */
  readonly pair: number;
}

const wordOf = (text: string): number => createHash('sha256').update(text).digest().readUInt32LE();

/** Makes fixtures. They depend on what the bots are, not on their names or their order. */
export class Draw {
  private readonly ids: readonly string[];

  constructor(readonly plan: TournamentPlan) {
    const seen = new Map<string, number>();
    // A bot that is entered twice is two entrants.
    this.ids = plan.entrants.map(({ hash }) => `${hash}#${seen.set(hash, (seen.get(hash) ?? -1) + 1).get(hash)}`);
  }

  /** Two games on one seed, with the sides swapped. */
  pair(first: number, second: number, pair: number): Fixture[] {
    const { ids, plan } = this;
    const seed = deriveSeed(plan.seed, wordOf([ids[first], ids[second]].sort().join()), pair);
    const game = (home: number, away: number): Fixture => ({
      key: JSON.stringify([ids[home], ids[away], pair, ...(plan.foundation ? [plan.foundation] : [])]),
      entrants: [home, away],
      seed,
      pair,
    });
    return [game(first, second), game(second, first)];
  }

  /** All the games that two entrants are due. */
  meeting(first: number, second: number): Fixture[] {
    return Array.from({ length: this.plan.games / 2 }, (_, pair) => this.pair(first, second, pair)).flat();
  }

  /** The entrants in an order drawn from the seed, so that no name or place in the list is favoured. */
  byLot(): number[] {
    const lots = this.ids.map((id) => deriveSeed(this.plan.seed, wordOf(id)));
    return [...lots.keys()].sort((a, b) => lots[a] - lots[b]);
  }
}

export function specOf({ conditions, openings, entrants }: TournamentPlan, fixture: Omit<Fixture, 'key'>): MatchSpec {
  const options = { ...conditions.options, ...openings[fixture.pair % openings.length] };
  return { ...conditions, options, seed: fixture.seed, agents: fixture.entrants.map((entrant) => entrants[entrant]) };
}
