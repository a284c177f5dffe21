import { createHash } from 'node:crypto';
import type { AgentSpec } from '../../agents/resolve.js';
import type { Options } from '../../core/arena.js';
import { deriveSeed } from '../../core/math/index.js';
import type { Conditions, MatchSpec } from '../match/spec.js';

/** The part of a tournament's plan that decides its fixtures. */
export interface DrawPlan {
  readonly conditions: Conditions;
  /** A hash of the files that decide matches but belong to no entrant, if there are any. */
  readonly foundation?: string;
  readonly games: number;
  readonly rounds: number;
  readonly seed: number;
  readonly openings: readonly Options[];
  readonly entrants: readonly AgentSpec[];
  /** How many of the entrants, from the first, challenge the rest in a gauntlet. */
  readonly challengers: number;
}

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

const botOf = ({ hash, owner, revision }: AgentSpec): string =>
  (owner === undefined ? hash : `${hash}/${owner}`) + (revision ? `\n${revision}` : '');

/** A bot that is entered twice is two entrants. */
function numbered(bots: readonly string[]): string[] {
  const seen = new Map<string, number>();
  return bots.map((bot) => `${bot}#${seen.set(bot, (seen.get(bot) ?? -1) + 1).get(bot)}`);
}

/** Makes fixtures. They depend on what the bots are, not on their names or their order. */
export class Draw {
  private readonly ids: readonly string[];
  /** Identical bots get the same seeds, so that the results of one do not depend on whether the other is entered. */
  private readonly contents: readonly string[];

  constructor(readonly plan: DrawPlan) {
    this.ids = numbered(plan.entrants.map(botOf));
    this.contents = plan.entrants.map(({ hash }) => `${hash}#0`);
  }

  /** Two games on one seed, with the sides swapped. */
  pair(first: number, second: number, pair: number): Fixture[] {
    const { ids, contents, plan } = this;
    const seed = deriveSeed(plan.seed, wordOf([contents[first], contents[second]].sort().join()), pair);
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
    const { entrants, seed } = this.plan;
    const lots = numbered(entrants.map(({ hash }) => hash)).map((id) => deriveSeed(seed, wordOf(id)));
    return [...lots.keys()].sort((a, b) => lots[a] - lots[b]);
  }
}

export function specOf({ conditions, openings, entrants }: DrawPlan, fixture: Omit<Fixture, 'key'>): MatchSpec {
  const options = { ...conditions.options, ...openings[fixture.pair % openings.length] };
  return { ...conditions, options, seed: fixture.seed, agents: fixture.entrants.map((entrant) => entrants[entrant]) };
}
