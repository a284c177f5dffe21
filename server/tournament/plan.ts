import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { fingerprint } from '../../agents/fingerprint.js';
import { defaultLayers, gameOf } from '../../agents/games/registry.js';
import type { AgentSpec } from '../../agents/resolve.js';
import type { Options } from '../../core/arena.js';
import { InputError, unknownName } from '../../core/errors.js';
import { parseOptions } from '../../core/options.js';
import { withAssets } from '../match/assets.js';
import { isArenaModule } from '../match/load-arena.js';
import { openLocalVenue, type ConditionsRequest, type MatchRequest, type Venue } from '../match/spec.js';
import type { DrawPlan } from './draw.js';
import { resolveEntrants, type Refused } from './entrants.js';
import { FORMATS, type FormatName } from './formats/registry.js';
import { mostSwissRounds } from './formats/swiss.js';

const DEFAULT_GAMES = 10;
const MAX_ENTRANTS = 1000;
const MAX_MATCHES = 1_000_000;

/** How a tournament is played, whoever is entered. */
export interface Regulations {
  /** What pages and reports call it. */
  readonly title?: string;
  /** By default a round robin, or a gauntlet if there are opponents. */
  readonly format?: string;
  /** For each pairing, played as side-swapped pairs. */
  readonly games?: number;
  /** Of a Swiss. By default, enough to find one winner. */
  readonly rounds?: number;
  readonly seed?: number;
  /** Arena options that a pairing's pairs take in turn. */
  readonly openings?: readonly Options[];
  /** Grades a gauntlet's challengers: this many goals a game against each opponent earn 100. */
  readonly fullMarks?: number;
}

export interface TournamentRequest extends MatchRequest, Regulations {
  /** A gauntlet's opponents. Without them, its first agent meets the rest. */
  readonly against?: readonly string[];
}

/** It is plain data, and is stored with the results. */
export interface TournamentPlan extends DrawPlan {
  readonly title?: string;
  readonly arenaId: string;
  readonly format: FormatName;
  readonly fullMarks?: number;
  readonly notEntered: readonly Refused[];
}

export async function planTournament(request: TournamentRequest): Promise<TournamentPlan> {
  const venue = await openLocalVenue(request);
  const openings = await Promise.all((request.openings ?? []).map((opening) => withAssets(venue.arena, opening)));
  const notEntered: Refused[] = [];
  const agents = await resolveEntrants(request.agents, venue.seats[0], notEntered);
  const opponents = await resolveEntrants(request.against ?? [], venue.seats[0], notEntered);
  if (notEntered.length > 0 && (agents.length === 0 || agents.length + opponents.length < 2)) {
    throw new InputError(`Too few bots are left for a tournament. ${notEntered[0].reason}`);
  }
  return { ...planAmong(venue, agents, opponents, { ...request, openings }), notEntered };
}

/** Checks an opening, and adds the defaults that follow from it, as the size of a pitch does from `players`. */
function completed(opening: Options, { arena, conditions }: Venue, given: Options = {}): Options {
  const chosen = Object.fromEntries(Object.entries(conditions.options).filter(([name]) => name in given));
  const parsed = parseOptions(arena.options, { ...chosen, ...opening }, arena.id);
  const overlaid = { ...conditions.options, ...opening };
  const changed = Object.entries(parsed).filter(([name, value]) => !isDeepStrictEqual(value, overlaid[name]));
  return { ...opening, ...Object.fromEntries(changed) };
}

/** For bots that are already resolved. */
export function planAmong(
  venue: Venue,
  agents: readonly AgentSpec[],
  opponents: readonly AgentSpec[],
  regulations: Regulations & Pick<ConditionsRequest, 'options'>,
): TournamentPlan {
  const { arena, conditions, seats } = venue;
  const entrants = [...agents, ...opponents];
  const { format = opponents.length > 0 ? 'gauntlet' : 'round-robin', games = DEFAULT_GAMES, seed = 0 } = regulations;
  const { rounds = Math.ceil(Math.log2(entrants.length)), fullMarks } = regulations;
  if (!isFormat(format)) throw unknownName('format', format, Object.keys(FORMATS));
  const openings = (regulations.openings ?? []).map((opening) => completed(opening, venue, regulations.options));

  const challengers = opponents.length > 0 ? agents.length : 1;
  const plan = {
    title: regulations.title,
    arenaId: arena.id,
    conditions,
    foundation: foundationOf({ conditions, seats }),
    format,
    games,
    rounds,
    seed,
    openings,
    fullMarks,
    entrants,
    challengers,
    notEntered: [],
  };
  const [size, matches, mostRounds] = [entrants.length, plannedMatches(plan), mostSwissRounds(entrants.length)];
  const rules: [holds: boolean, otherwise: string][] = [
    [seats.length === 2, `A tournament needs two sides, and ${arena.id} has ${seats.length}.`],
    [agents.length > 0 && size >= 2, 'A tournament needs at least two bots.'],
    [size <= MAX_ENTRANTS, `That is ${size} bots; a tournament has at most ${MAX_ENTRANTS}.`],
    [
      games >= 2 && games % 2 === 0,
      `Games are played as side-swapped pairs, so their number must be even, not ${games}.`,
    ],
    [format === 'gauntlet' || opponents.length === 0, `Only a gauntlet has opponents ("against"), not a ${format}.`],
    [format === 'gauntlet' || fullMarks === undefined, `Only a gauntlet gives grades ("fullMarks"), not a ${format}.`],
    [format === 'swiss' || regulations.rounds === undefined, `Only a Swiss has "rounds", not a ${format}.`],
    [
      format !== 'swiss' || rounds <= mostRounds,
      `A Swiss of ${size} has at most ${mostRounds} rounds. For more, play a round robin.`,
    ],
    [matches <= MAX_MATCHES, `That is ${matches} matches; a tournament has at most ${MAX_MATCHES}.`],
  ];
  const broken = rules.find(([holds]) => !holds);
  if (broken) throw new InputError(broken[1]);
  return plan;
}

/** An arena of the user's may be edited under one id, and a release may ship other builds below the control levels. */
export function foundationOf({ conditions, seats }: Pick<Venue, 'conditions' | 'seats'>): string | undefined {
  const [{ arena, levels }] = seats;
  const builds = Object.keys(levels).flatMap((level) => Object.values(defaultLayers(arena, level)));
  const files = [conditions.arena].filter(isArenaModule).concat(builds.map((build) => join(build, 'agent.json')));
  return files.length > 0 ? fingerprint('', files).hash : undefined;
}

const isFormat = (name: string): name is FormatName => Object.hasOwn(FORMATS, name);

/** By default as in "Hockey round robin". */
export const titleOf = ({ title, arenaId, format }: TournamentPlan): string =>
  title?.trim() || `${gameOf(arenaId)} ${format.replace('-', ' ')}`.replace(/^./, (first) => first.toUpperCase());

/** Tie-breaks may add to it. */
export const plannedMatches = (plan: TournamentPlan): number => plan.games * FORMATS[plan.format].meetings(plan);
