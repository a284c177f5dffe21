import type { Random } from '../../core/math/index.js';
import { bradleyTerry } from '../../server/tournament/statistics/bradley-terry.js';
import type { LeagueSettings } from '../curriculum/schema.js';
import { drawByWeight } from '../environment/episode.js';

/** A rival this many Elo stronger is drawn ten times as often. */
const ELO_SCALE = 800;

/** How much the learner's earlier games against a member still count, once it has played more. */
const RETENTION = 0.5;
/** A member that the learner has yet to play counts as its equal. */
const UNPLAYED: Results = { points: 1, games: 2 };

/** The learner's past selves and its exploiters, oldest first. */
export type LeagueState = LeagueMember[];

/** What one side took from so many games. A draw is half a point. */
export interface Results {
  readonly points: number;
  readonly games: number;
}

interface LeagueMember {
  readonly name: string;
  rating: number;
  /** What it took from each other member. A draw is half. */
  readonly points: Record<string, number>;
  /** The learner's, against this member. */
  results?: Results;
}

/** Hardness is as in prioritised fictitious self-play (Vinyals et al., 2019): the square of the share of points lost. */
function weightOf({ rating, results = UNPLAYED }: LeagueMember, { draw, exploiters }: LeagueSettings): number {
  const isByHardness = draw ? draw === 'hardest' : exploiters !== undefined;
  return isByHardness ? (1 - results.points / results.games) ** 2 : 10 ** (rating / ELO_SCALE);
}

/** Takes in the learner's latest games against a member. */
export function addResults(member: LeagueMember, { points, games }: Results): void {
  const { results = UNPLAYED } = member;
  if (games > 0)
    member.results = { points: RETENTION * results.points + points, games: RETENTION * results.games + games };
}

/** Distinct members, of whom the stronger or the harder are the likelier. */
export function drawRivals(league: LeagueState, settings: LeagueSettings, random: Random): LeagueMember[] {
  const left = league.map((member) => ({ member, weight: weightOf(member, settings) }));
  const draw = (): LeagueMember => left.splice(left.indexOf(drawByWeight(left, random)), 1)[0].member;
  return Array.from({ length: Math.min(settings.rivals, league.length) }, draw);
}

/** The members that joined before so many steps, which is what each is named by. */
export function leagueUpTo(league: LeagueState, steps: number): LeagueState {
  const isEarlier = (name: string): boolean => Number(name) < steps;
  return league
    .filter(({ name }) => isEarlier(name))
    .map(({ points, ...member }) => ({
      ...member,
      points: Object.fromEntries(Object.entries(points).filter(([rival]) => isEarlier(rival))),
    }));
}

/** Adds a member, rates everyone anew, and retires the least drawn if there are too many. `duel` gives both sides' points. */
export async function enrol(
  league: LeagueState,
  name: string,
  settings: LeagueSettings,
  random: Random,
  duel: (rival: string) => Promise<number[]>,
): Promise<LeagueMember> {
  const newcomer: LeagueMember = { name, rating: 0, points: {} };
  for (const rival of drawRivals(league, settings, random)) {
    [newcomer.points[rival.name], rival.points[name]] = await duel(rival.name);
  }
  league.push(newcomer);
  const ratings = bradleyTerry(league.map(({ points }) => league.map((other) => points[other.name] ?? 0)));
  league.forEach((member, index) => (member.rating = ratings[index].rating));

  const weakestFirst = league.slice(0, -1).sort((a, b) => weightOf(a, settings) - weightOf(b, settings));
  for (const retired of weakestFirst.slice(0, Math.max(0, league.length - settings.size))) {
    league.splice(league.indexOf(retired), 1);
    for (const { points } of league) delete points[retired.name];
  }
  return newcomer;
}
