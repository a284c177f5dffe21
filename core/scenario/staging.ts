/** Where a player or the ball starts, in metres, radians and m/s. A heading of 0 is along +z, and a quarter turn is along +x. */
export interface Placement {
  readonly x: number;
  readonly z: number;
  readonly heading: number;
  /** Along its heading. */
  readonly speed: number;
  /** For a ball that flies: its height above the ground, and its speed upwards. */
  readonly height: number;
  readonly climb: number;
}

/** The room that a player or a ball needs, as seen from above. */
export interface Footprint {
  readonly radius: number;
  /** For a long body: how much further than its radius it reaches ahead and behind. */
  readonly reach?: number;
  readonly topSpeed: number;
}

/** What a game tells scenarios: what can be placed, where that is legal, and what may end an episode. */
export interface Staging<GameOptions = Record<string, unknown>, Game = object> {
  /** For messages, as in "the pitch". */
  readonly ground: string;
  /** How many metres a point lies inside the ground. It is negative outside. */
  clearance(x: number, z: number, options: GameOptions): number;
  readonly player: Footprint;
  /** Its `name` is its key in a scenario's file. */
  readonly ball?: Footprint & { readonly name: string; readonly flies?: boolean };
  /** Whether the sides attack opposite ends, so that a start for the second side is turned about the centre. */
  readonly hasEnds?: boolean;
  /** The players are in the game's own order. */
  place(game: Game, players: readonly Placement[], ball?: Placement): void;
  /** What `success` and `failure` may name. Each is about the first side, and depends on the game's state alone. */
  readonly endings: Readonly<Record<string, (game: Game) => boolean>>;
}

/** The same staging, for a game that holds the staged one. */
export const stagingIn = <GameOptions, Inner, Outer>(
  staging: Staging<GameOptions, Inner>,
  innerOf: (game: Outer) => Inner,
): Staging<GameOptions, Outer> => ({
  ...staging,
  place: (game, players, ball) => staging.place(innerOf(game), players, ball),
  endings: Object.fromEntries(
    Object.entries(staging.endings).map(([name, holds]) => [name, (game: Outer) => holds(innerOf(game))]),
  ),
});
