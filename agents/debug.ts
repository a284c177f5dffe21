// What a bot draws and logs as it plays. Hosts load this file, so it imports nothing.

/** For one bot in one step: its marks, the places in a line, and the characters in a text. */
export const DEBUG_LIMITS = { marks: 100, places: 64, text: 500 };

/** In metres: `[x, z]` on the ground, or `[x, y, z]`. */
export type Place = ArrayLike<number>;

export interface MarkStyle {
  /** A CSS name, or `#rrggbb`. By default, the team's. */
  readonly colour?: string;
  /** The one of the bot's players in whose frame the places are. By default they are in the team's. */
  readonly player?: number;
}

/** A drawing or a log line that a bot made with `seat.debug`. */
export type Mark = MarkStyle &
  (
    | { readonly line: readonly Place[] }
    | { readonly point: Place }
    | { readonly label: string; readonly at: Place }
    | { readonly log: string }
  );

/** Each keeps one entry past the limit, so that whoever checks the marks can tell that there were too many. */
const listOf = <Entry>(list: ArrayLike<Entry>, limit: number): Entry[] =>
  Array.prototype.slice.call(list ?? [], 0, limit + 1);
const placeOf = (place: Place): number[] => listOf(place, 3).map(Number);
const textOf = (text: unknown): string =>
  (typeof text === 'object' ? JSON.stringify(text) : String(text)).slice(0, DEBUG_LIMITS.text + 1);

/** A bot's `seat.debug`. What it marks belongs to the step that the bot is deciding. */
export class Debug {
  #marks?: Mark[];

  line(from: Place, to: Place, style?: MarkStyle): void {
    this.path([from, to], style);
  }

  path(places: ArrayLike<Place>, style?: MarkStyle): void {
    this.#add({ line: listOf(places, DEBUG_LIMITS.places).map(placeOf) }, style);
  }

  point(at: Place, style?: MarkStyle): void {
    this.#add({ point: placeOf(at) }, style);
  }

  label(at: Place, text: unknown, style?: MarkStyle): void {
    this.#add({ label: textOf(text), at: placeOf(at) }, style);
  }

  log(...values: unknown[]): void {
    this.#add({ log: textOf(values.map(textOf).join(' ')) });
  }

  /** For whoever runs the bot: the marks since the last call, if there are any. */
  take(): Mark[] | undefined {
    const marks = this.#marks;
    this.#marks = undefined;
    return marks;
  }

  #add(mark: Mark, style?: MarkStyle): void {
    if ((this.#marks ??= []).length <= DEBUG_LIMITS.marks) this.#marks.push({ ...mark, ...style });
  }
}
