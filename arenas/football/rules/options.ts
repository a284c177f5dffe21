import { z } from 'zod';

const MOST_PLAYERS = 11;
/** In square metres. With less, the referee might find no free spot on which to stand a player up. */
const LEAST_ROOM = 16;
/** Players times seconds. The replay of a longer match would be too large to read. */
const MOST_PLAYER_SECONDS = 66_000;

/** The pitch and goals for one and two a side, in metres. */
export const SMALLEST = { length: 24, width: 18, goalWidth: 5, goalHeight: 2 };
/** For eleven: a real goal, and a real pitch at two thirds of its size, since these players run slower than people. */
const LARGEST = { length: 68, width: 44, goalWidth: 7.32, goalHeight: 2.44 };
/** The default of a size, until the number of players is known. */
const UNSET = 0;

type Players = number | readonly [number, number];

/** How many players each of the two sides has. */
export const teamsOf = ({ players }: { players: Players }): readonly [number, number] =>
  typeof players === 'number' ? [players, players] : players;

const error = `give 1 to ${MOST_PLAYERS}, or a number for each side as in 2,1, of which the second may be 0`;
const side = (least: number): z.ZodInt => z.int({ error }).min(least, { error }).max(MOST_PLAYERS, { error });
const pairIn = (given: unknown): unknown =>
  typeof given === 'string' && /^\s*\d+\s*,\s*\d+\s*$/.test(given) ? given.split(',').map(Number) : given;

/** Even sides are one number however they are given, so that the same match has the same options. */
const players = z
  .preprocess(pairIn, z.union([side(1), z.tuple([side(1), side(0)], { error })], { error }))
  .transform((given): Players => (typeof given !== 'number' && given[0] === given[1] ? given[0] : given));

const size = (least: number, most: number, about: string): z.ZodDefault<z.ZodNumber> =>
  z.number().min(least).max(most).default(UNSET).describe(`${about}. By default it grows with the larger side.`);

const given = z.object({
  players: players.default(2).describe(`Players on each side, up to ${MOST_PLAYERS}; 2,1 is two against one`),
  seconds: z.number().min(0.1).max(3600).default(90).describe('Length of the match'),
  length: size(12, 120, 'Metres from goal to goal'),
  width: size(8, 90, 'Metres from touchline to touchline'),
  goalWidth: size(1, 30, 'Metres from post to post'),
  goalHeight: size(0.5, 5, 'Metres from the ground to the bar'),
  control: z.enum(['position', 'torque']).default('position').describe('Whether actions are joint angles or torques'),
  standUpAfter: z
    .number()
    .min(0)
    .default(8)
    .describe('Seconds on the ground after which the referee stands a player up; 0 for never'),
});

export type FootballOptions = z.output<typeof given>;

/** Lengths grow with the square root of the larger side, so that each player has about as much room at every size. */
function withSizes<Some extends FootballOptions>(options: Some): Some {
  const growth = (count: number): number => Math.sqrt(Math.max(count, 2)) - Math.SQRT2;
  const share = growth(Math.max(...teamsOf(options))) / growth(MOST_PLAYERS);
  const sized = (name: keyof typeof SMALLEST, stepsInAMetre: number): number =>
    options[name] ||
    Math.round(stepsInAMetre * (SMALLEST[name] + share * (LARGEST[name] - SMALLEST[name]))) / stepsInAMetre;
  return {
    ...options,
    length: sized('length', 1),
    width: sized('width', 1),
    goalWidth: sized('goalWidth', 100),
    goalHeight: sized('goalHeight', 100),
  };
}

/** Parsing fills in every size, so bots and replays hold them all. */
export const footballOptions = given.overwrite(withSizes).superRefine((options, context) => {
  const { length, width, goalWidth, seconds } = options;
  const [first, second] = teamsOf(options);
  const room = LEAST_ROOM * (first + second);
  const refuse = (name: string, message: string): void => context.addIssue({ code: 'custom', path: [name], message });
  if (goalWidth >= width) refuse('goalWidth', `a goal must be narrower than the pitch, which is ${width} m wide`);
  const longest = Math.floor(MOST_PLAYER_SECONDS / (first + second));
  if (seconds > longest) refuse('seconds', `a match of ${first + second} players lasts at most ${longest} s`);
  if (length * width < room)
    refuse('players', `they need a pitch of ${room} square metres, and this one is ${length} by ${width} m`);
});
