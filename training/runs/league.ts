import type { Random } from '../../core/math/index.js';
import { bradleyTerry } from '../../server/tournament/statistics/bradley-terry.js';
import type { LeagueSettings } from '../curriculum/schema.js';
import { drawByWeight } from '../environment/episode.js';

/** A rival this many Elo stronger is drawn ten times as often. */
const ELO_SCALE = 800;

/** The learner's past selves, oldest first. */
export type LeagueState = PastSelf[];

interface PastSelf {
  readonly name: string;
  rating: number;
  /** What it took from each other member. A draw is half. */
  readonly points: Record<string, number>;
}

/** Distinct members, of whom the stronger are the likelier. */
export function drawRivals(league: LeagueState, count: number, random: Random): PastSelf[] {
  const left = league.map((member) => ({ member, weight: 10 ** (member.rating / ELO_SCALE) }));
  const draw = (): PastSelf => left.splice(left.indexOf(drawByWeight(left, random)), 1)[0].member;
  return Array.from({ length: Math.min(count, league.length) }, draw);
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

/** Adds a member, rates everyone anew, and retires the weakest if there are too many. `duel` gives both sides' points. */
export async function enrol(
  league: LeagueState,
  name: string,
  { size, rivals }: LeagueSettings,
  random: Random,
  duel: (rival: string) => Promise<number[]>,
): Promise<PastSelf> {
  const newcomer: PastSelf = { name, rating: 0, points: {} };
  for (const rival of drawRivals(league, rivals, random)) {
    [newcomer.points[rival.name], rival.points[name]] = await duel(rival.name);
  }
  league.push(newcomer);
  const ratings = bradleyTerry(league.map(({ points }) => league.map((other) => points[other.name] ?? 0)));
  league.forEach((member, index) => (member.rating = ratings[index].rating));

  const weakestFirst = league.slice(0, -1).sort((a, b) => a.rating - b.rating);
  for (const retired of weakestFirst.slice(0, Math.max(0, league.length - size))) {
    league.splice(league.indexOf(retired), 1);
    for (const { points } of league) delete points[retired.name];
  }
  return newcomer;
}
