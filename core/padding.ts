// An observation may list things whose number depends on the options, such as team-mates. Padded, it has the same layout
// under all those options, and so one network plays under them all.
import type { Observer } from './camera/observers.js';
import { layOut, type Layout } from './layout.js';

/** Each field that has `mostRows` gets that many. */
export const paddedLayout = ({ fields }: Layout): Layout =>
  layOut(
    fields.map((field) =>
      field.mostRows === undefined ? field : { ...field, shape: field.shape!.with(0, field.mostRows), isPadded: true },
    ),
  );

/** The same seat, with padded observations if `isPadded`. */
export const withPadding = <Given extends { readonly observation: Layout }>(seat: Given, isPadded?: boolean): Given =>
  isPadded ? { ...seat, observation: paddedLayout(seat.observation) } : seat;

/** Copies observations that lie end to end into padded ones, which start at `offset`. Absent rows are zeros. */
export type Padder = (observations: Float32Array, into: Float32Array, offset?: number) => void;

export function padderFor(layout: Layout): Padder {
  const sources = Int32Array.from(
    paddedLayout(layout).fields.flatMap(({ size }, index) => {
      const own = layout.fields[index];
      return Array.from({ length: size }, (_, at) => (at < own.size ? own.offset + at : -1));
    }),
  );
  return (observations, into, offset = 0) => {
    for (let first = 0, to = offset; first < observations.length; first += layout.size)
      for (let at = 0; at < sources.length; at++) into[to++] = sources[at] < 0 ? 0 : observations[first + sources[at]];
  };
}

/** Has an observer write one player's observation, as it is or padded. */
export type Observing = (observer: Observer, player: number, into: Float32Array, offset: number) => void;

export function observingFor(layout: Layout, isPadded?: boolean): Observing {
  if (!isPadded) return (observer, player, into, offset) => observer.observe(player, into, offset);
  const [plain, pad] = [new Float32Array(layout.size), padderFor(layout)];
  return (observer, player, into, offset) => {
    observer.observe(player, plain, 0);
    pad(plain, into, offset);
  };
}
