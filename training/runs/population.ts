// Population-based training (Jaderberg et al., 2017). The members take turns on one trainer, a round each.
import type { Random } from '../../core/math/index.js';
import type { PopulationSettings } from '../curriculum/schema.js';
import type { LeagueState } from './league.js';

/** The share of the members that counts as the weakest, and as the strongest. */
const FRINGE = 0.25;

export interface Member {
  /** The state of each of the trainer's parts. */
  readonly parts: Readonly<Record<string, unknown>>;
  /** What it multiplies each perturbed setting or reward by. */
  readonly factors: Readonly<Record<string, number>>;
  /** Its latest self in the league, and how that was last rated. */
  readonly entry?: string;
  readonly rating?: number;
}

export class Population {
  /** Plain data, for checkpoints. */
  state: { members: Member[]; rounds: number };

  /** The first member keeps the stage's own settings. */
  constructor(
    private readonly settings: PopulationSettings,
    parts: Member['parts'],
    random: Random,
  ) {
    const first = { parts, factors: Object.fromEntries(settings.perturb.map((name) => [name, 1])) };
    const others = Array.from({ length: settings.size - 1 }, () => this.perturbed(first, random));
    this.state = { members: [first, ...others], rounds: 0 };
  }

  /** The place of the member that trains next. */
  get turn(): number {
    return this.state.rounds % this.state.members.length;
  }

  get next(): Member {
    return this.state.members[this.turn];
  }

  get best(): Member {
    return this.ranked()[0];
  }

  /** Ends a member's round. Once all have had one, each of the weakest becomes a perturbed copy of one of the strongest. */
  endRound(parts: Member['parts'], entry: string, league: LeagueState, random: Random): void {
    const { state } = this;
    state.members = state.members.with(this.turn, { ...this.next, parts, entry }).map((member) => ({
      ...member,
      rating: league.find(({ name }) => name === member.entry)?.rating,
    }));
    if (++state.rounds % state.members.length > 0) return;
    const ranked = this.ranked();
    const fringe = Math.ceil(FRINGE * ranked.length);
    const weakest = ranked.slice(-fringe);
    state.members = state.members.map((member) =>
      weakest.includes(member) ? this.perturbed(ranked[random.below(fringe)], random) : member,
    );
  }

  /** One that the league has retired, or has yet to rate, comes last. */
  private ranked(): Member[] {
    const ratingOf = ({ rating = -Number.MAX_VALUE }: Member): number => rating;
    return this.state.members.toSorted((a, b) => ratingOf(b) - ratingOf(a));
  }

  private perturbed(member: Member, random: Random): Member {
    const factors = Object.entries(member.factors).map(([name, factor]) => [
      name,
      factor * this.settings.by ** random.between(-1, 1),
    ]);
    return { ...member, factors: Object.fromEntries(factors) };
  }
}
