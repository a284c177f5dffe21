// Which matches a ladder plays next. In the end it is a round robin, but its order makes the standings sound long before.
import { ELO_PER_LOGIT, NORMAL_95, type Rating } from '../../tournament/statistics/bradley-terry.js';

/** For each pairing, as side-swapped pairs. */
export const GAMES_OF_A_PAIRING = 4;
/** For each bot, in a game that is ranked by score. */
export const GAMES_ALONE = 100;
/** Chance breaks ties, and keeps two servers on one data folder from choosing the same matches. */
const JITTER = 0.2;

export interface Rated {
  /** No other bot of the ladder has it, or ever had. */
  readonly serial: number;
  readonly estimate: Rating;
}

/** A match that a ladder is due. It has one side in a game that is ranked by score. */
export interface Slot<Bot> {
  readonly sides: readonly Bot[];
  readonly pair: number;
}

export const keyOf = ({ sides, pair }: Slot<Rated>): string => `${sides.map(({ serial }) => serial)} ${pair}`;

const varianceOf = ({ estimate }: Rated): number => (estimate.margin / NORMAL_95 / ELO_PER_LOGIT) ** 2;

/** The share of a bot's variance that two games against this opponent should remove. Close and well-known ones tell most. */
function informationFrom(bot: Rated, opponent: Rated): number {
  const variance = varianceOf(bot) + varianceOf(opponent);
  // The less is known of the two, the less their gap says about who will win.
  const gap =
    (bot.estimate.rating - opponent.estimate.rating) / ELO_PER_LOGIT / Math.sqrt(1 + (Math.PI * variance) / 8);
  const chance = 1 / (1 + Math.exp(-gap));
  const information = 2 * chance * (1 - chance);
  return information / (1 + information * variance);
}

/** Knows which slots are booked, which means played or under way, and chooses among the rest. */
export class Schedule<Bot extends Rated> {
  private readonly booked = new Map<string, Slot<Bot>>();
  private readonly games = new Map<Bot, number>();

  constructor(
    private readonly isSolo: boolean,
    private readonly random: () => number = Math.random,
  ) {}

  /** How many matches each bot is due in a field of this size. */
  gamesOfEach(size: number): number {
    return this.isSolo ? GAMES_ALONE : GAMES_OF_A_PAIRING * (size - 1);
  }

  book(slot: Slot<Bot>): void {
    if (this.booked.has(keyOf(slot))) return;
    this.booked.set(keyOf(slot), slot);
    this.count(slot, 1);
  }

  cancel(slot: Slot<Bot>): void {
    if (this.booked.delete(keyOf(slot))) this.count(slot, -1);
  }

  remove(bot: Bot): void {
    for (const slot of this.booked.values()) if (slot.sides.includes(bot)) this.cancel(slot);
    this.games.delete(bot);
  }

  /**
   * The next matches, or none if all are booked. They are those of the bot that has played least, and of such bots the
   * first in `field`.
   */
  next(field: readonly Bot[]): Slot<Bot>[] {
    const gamesOf = (bot: Bot): number => this.games.get(bot) ?? 0;
    for (const bot of field.toSorted((a, b) => gamesOf(a) - gamesOf(b))) {
      const opponents = this.isSolo ? [bot] : this.bestFirst(bot, field);
      for (const opponent of opponents) {
        const slots = this.firstOpen(bot, opponent);
        if (slots.length > 0) return slots;
      }
    }
    return [];
  }

  private bestFirst(bot: Bot, field: readonly Bot[]): Bot[] {
    return field
      .filter((other) => other !== bot)
      .map((other) => ({ other, worth: informationFrom(bot, other) * (1 + JITTER * this.random()) }))
      .sort((a, b) => b.worth - a.worth)
      .map(({ other }) => other);
  }

  private firstOpen(bot: Bot, opponent: Bot): Slot<Bot>[] {
    const seatings = this.isSolo
      ? [[bot]]
      : [
          [bot, opponent],
          [opponent, bot],
        ];
    for (let pair = 0; pair < this.gamesOfEach(2) / seatings.length; pair++) {
      const open = seatings.map((sides) => ({ sides, pair })).filter((slot) => !this.booked.has(keyOf(slot)));
      if (open.length > 0) return open;
    }
    return [];
  }

  private count({ sides }: Slot<Bot>, change: number): void {
    for (const bot of sides) this.games.set(bot, (this.games.get(bot) ?? 0) + change);
  }
}
