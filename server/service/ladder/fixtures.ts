import { resolveAgent, type AgentSpec } from '../../../agents/resolve.js';
import type { MatchSpec, Venue } from '../../match/spec.js';
import { Draw, type Fixture } from '../../tournament/draw.js';
import { foundationOf, type TournamentPlan } from '../../tournament/plan.js';
import { mayBeMended } from '../../tournament/tournament.js';
import { termsOf, type IndexedMatch } from '../match-index.js';
import type { Contender } from './field.js';
import { GAMES_OF_A_PAIRING, type Slot } from './schedule.js';

/** Gives a ladder's slots the keys and seeds of a round robin, so that its folder can be read as a tournament's. */
export class Fixtures {
  private readonly foundation?: string;
  private readonly terms: string;
  private readonly openedAt = new Date().toISOString();

  constructor(private readonly venue: Venue) {
    this.foundation = foundationOf(venue);
    this.terms = termsOf(venue.conditions);
  }

  planAmong(entrants: readonly AgentSpec[]): TournamentPlan {
    const { arena, conditions } = this.venue;
    const regulations = {
      format: 'round-robin',
      games: GAMES_OF_A_PAIRING,
      rounds: 1,
      seed: 0,
      challengers: 1,
    } as const;
    const { foundation } = this;
    return { ...regulations, arenaId: arena.id, conditions, foundation, entrants, openings: [], notEntered: [] };
  }

  keyOf(slot: Slot<Contender>): string {
    return this.fixtureOf(slot).key;
  }

  /** Where a game is ranked by score, `random` takes any further sides. */
  async specOf(slot: Slot<Contender>): Promise<MatchSpec> {
    const { conditions, seats } = this.venue;
    const agents = await Promise.all(
      seats.map((seat, side) => slot.sides[side]?.agent ?? resolveAgent('random', seat)),
    );
    return { ...conditions, seed: this.fixtureOf(slot).seed, agents };
  }

  /** Whether playing a match again would tell nothing new. A restart may have mended a crash, as by a new package. */
  isCurrent(slot: Slot<Contender>, { key, terms, record }: IndexedMatch): boolean {
    if (slot.sides.some(({ agent }) => !agent)) return true;
    return terms === this.terms && key === this.keyOf(slot) && !(record.at < this.openedAt && mayBeMended(record));
  }

  private fixtureOf({ sides, pair }: Slot<Contender>): Fixture {
    return new Draw(this.planAmong(sides.map(({ agent }) => agent!))).pair(0, sides.length - 1, pair)[0];
  }
}
