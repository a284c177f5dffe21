/** A player's x and z at a kick-off, as shares of the way to a touchline and to its own goal. */
export type Place = readonly [across: number, back: number];

/** The places of a side of each size, from 0. */
export type Formations = readonly (readonly Place[])[];

const KEEPER: Place = [0, 0.9];
/** How far back the rows stand, in a formation of one, two and three of them. */
const DEPTHS = [[0.3], [0.25, 0.6], [0.2, 0.45, 0.7]];

/** Takes the players in each row, forwards first. The keeper is the last player. */
const inRows = (...rows: number[]): Place[] => [
  ...rows.flatMap((count, row) =>
    Array.from({ length: count }, (_, index): Place => [
      (count - 1 - 2 * index) / (count + 1),
      DEPTHS[rows.length - 1][row],
    ]),
  ),
  KEEPER,
];

// prettier-ignore
export const FORMATIONS: Formations = [
  [],
  [[0, 0.3]],
  [[0.2, 0.3], [-0.25, 0.55]],
  inRows(2),
  inRows(1, 2),
  inRows(2, 2),
  inRows(1, 2, 2),
  inRows(1, 3, 2),
  inRows(1, 3, 3),
  inRows(2, 3, 3),
  inRows(2, 3, 4),
  inRows(2, 4, 4),
];
