// What a scenario holds, and whether a game can play it whatever the seed draws from its ranges.
import { z } from 'zod';
import type { Options } from '../arena.js';
import { describeUnknown } from '../errors.js';
import { cos, length2 } from '../math/index.js';
import { mapping } from '../options.js';
import type { Footprint, Placement, Staging } from './staging.js';

export type Range = readonly [least: number, most: number];

/** A placement as it is written, with its heading in degrees. */
export type Ranges = Readonly<Partial<Record<keyof Placement, Range>> & Record<'x' | 'z' | 'heading', Range>>;

/** The ball, if the game has one, is under the name that the game gives it. */
export interface Scenario {
  readonly players: readonly Ranges[];
  readonly opponents: readonly Ranges[];
  readonly success: readonly string[];
  readonly failure: readonly string[];
}

/** As an ending: the game ran its course with no failure. */
export const TIME = 'time';
const MOST = { metres: 100_000, height: 30, players: 64 };

function range(least: number, most: number): z.ZodType<Range> {
  const error = `Give a number from ${least} to ${most}, or a range of them as [least, most]`;
  const isWithin = (end: unknown): boolean => typeof end === 'number' && end >= least && end <= most;
  const pair = z.custom<Range>((given) => Array.isArray(given) && given.length === 2 && given.every(isWithin), error);
  return z.preprocess(
    (given) => (typeof given === 'number' ? [given, given] : given),
    pair.refine(([from, to]) => from <= to, 'A range gives its lower end first'),
  );
}

function rangesOf({ topSpeed, flies }: Footprint & { flies?: boolean }): z.ZodType<Ranges> {
  return mapping({
    /** Metres to the left of the centre, as the `players` see it. In racing, from the centre line. */
    x: range(-MOST.metres, MOST.metres),
    /** Metres from the centre in the direction that the `players` attack. In racing, along the course from the line. */
    z: range(-MOST.metres, MOST.metres),
    /** In degrees: 0 is along +z, and 90 along +x. */
    heading: range(-360, 360).default([0, 0]),
    /** In m/s, along the heading. By default, 0. */
    speed: range(0, topSpeed).optional(),
    ...(flies && {
      /** Metres above the ground. By default, 0. */
      height: range(0, MOST.height).optional(),
      /** In m/s, upwards. By default, 0. */
      climb: range(-topSpeed, topSpeed).optional(),
    }),
  }) as z.ZodType<Ranges>;
}

export function scenarioSchema({ player, ball, endings }: Staging): z.ZodObject & z.ZodType<Scenario> {
  const names = [...Object.keys(endings), TIME];
  const ending = z.enum(names, {
    error: ({ input }) =>
      input === undefined ? `Name an ending: ${names.join(', ')}` : describeUnknown('ending', String(input), names),
  });
  const anyOf = z.preprocess((given) => [given].flat(), z.array(ending));
  const side = z.array(rangesOf(player), 'Give a list of places, as in [{ x: 0, z: 5 }]').max(MOST.players);
  return mapping({
    /** A place for each player of the first side, which is the one that learns. */
    players: side.min(1, 'Place at least one player'),
    /** A place for each player of the second side. */
    opponents: side.default([]),
    ...(ball && { [ball.name]: rangesOf(ball) }),
    /** An ending, or a list of them. The first that holds ends the episode. */
    success: anyOf,
    /** The same, for failure. It outweighs a success in the same step. */
    failure: anyOf.default([]),
  }) as z.ZodObject & z.ZodType<Scenario>;
}

export const ballOf = ({ ball }: Pick<Staging, 'ball'>, scenario: Scenario): Ranges | undefined =>
  ball && (scenario as unknown as Record<string, Ranges>)[ball.name];

export interface Problem {
  readonly path: (string | number)[];
  readonly message: string;
}

/** All the ground that a body may cover: a rectangle, and `radius` around it. */
interface Area {
  readonly path: Problem['path'];
  readonly x: Range;
  readonly z: Range;
  readonly radius: number;
}

function areaOf(path: Problem['path'], { x, z, heading }: Ranges, { radius, reach = 0 }: Footprint): Area {
  const widened = ([least, most]: Range, axis: number): Range => {
    const [from, to] = heading.map((degrees) => (degrees - axis) / 180);
    const alongAxis = (halfTurns: number): number => Math.abs(cos(Math.PI * halfTurns));
    const extra = reach * (Math.ceil(from) <= to ? 1 : Math.max(alongAxis(from), alongAxis(to)));
    return [least - extra, most + extra];
  };
  return { path, x: widened(x, 90), z: widened(z, 0), radius };
}

const gap = (one: Range, other: Range): number => Math.max(0, one[0] - other[1], other[0] - one[1]);

/** It looks at each metre along both sides, since a ground may narrow between the corners. */
function staysOn(staging: Staging, { x, z, radius }: Area, options: Options): boolean {
  for (let along = z[0]; along < z[1] + 1; along++) {
    if (!x.every((across) => staging.clearance(across, Math.min(along, z[1]), options) >= radius)) return false;
  }
  return true;
}

/** Why a game with these options and sides cannot play the scenario, if it cannot. */
export function problemOf(
  staging: Staging,
  scenario: Scenario,
  options: Options,
  teams: readonly number[],
): Problem | undefined {
  const placed = [scenario.players.length, scenario.opponents.length];
  if (teams.length > 2 || placed.some((count, team) => count !== (teams[team] ?? 0))) {
    const path = [placed[0] === teams[0] ? 'opponents' : 'players'];
    return { path, message: `The scenario places ${placed.join(' v ')}, but the game has ${teams.join(' v ')}` };
  }
  const both = scenario.failure.findIndex((name) => scenario.success.includes(name));
  if (both >= 0) return { path: ['failure', both], message: `"${scenario.failure[both]}" is also a success` };

  const areas = (['players', 'opponents'] as const).flatMap((side) =>
    scenario[side].map((ranges, index) => areaOf([side, index], ranges, staging.player)),
  );
  if (staging.ball) areas.push(areaOf([staging.ball.name], ballOf(staging, scenario)!, staging.ball));
  for (const [index, area] of areas.entries()) {
    const { path, x, z, radius } = area;
    if (!staysOn(staging, area, options))
      return { path, message: `It can start off ${staging.ground}, or within ${radius} m of its edge` };
    const other = areas.slice(0, index).find((them) => length2(gap(x, them.x), gap(z, them.z)) < radius + them.radius);
    if (other)
      return { path, message: `It can start inside ${other.path.join('.')}. Move them, or their ranges, apart` };
  }
}
