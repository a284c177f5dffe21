import { createHash } from 'node:crypto';
import { resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import { deriveSeed } from '../../arenas/math/random.js';
import { InputError } from '../../common/errors.js';
import { openVenue, type Conditions, type MatchRequest, type MatchSpec } from '../match/spec.js';

export const DEFAULT_GAMES = 10;
const MAX_MATCHES = 1_000_000;

export interface TournamentRequest extends MatchRequest {
  /** For each pairing, played as side-swapped pairs. */
  readonly games?: number;
}

export interface TournamentPlan {
  readonly arenaId: string;
  readonly conditions: Conditions;
  readonly seed: number;
  readonly games: number;
  readonly entrants: readonly AgentSpec[];
}

export interface Fixture {
  /** The same in every run, whoever else is entered and in whatever order. */
  readonly key: string;
  /** Which entrant plays each side. */
  readonly entrants: readonly number[];
  readonly seed: number;
}

export async function planTournament(request: TournamentRequest): Promise<TournamentPlan> {
  const { agents, games = DEFAULT_GAMES, seed = 0 } = request;
  const { arena, conditions, seats } = await openVenue(request);
  const entrants = await Promise.all(agents.map((label) => resolveAgent(label, seats[0])));
  if (seats.length !== 2) throw new InputError(`A tournament needs two sides, and ${arena.id} has ${seats.length}.`);
  if (agents.length < 2) throw new InputError('A tournament needs at least two bots.');
  if (!(games >= 2 && games % 2 === 0)) {
    throw new InputError(`Games are played as side-swapped pairs, so their number must be even, not ${games}.`);
  }
  const matches = (games * agents.length * (agents.length - 1)) / 2;
  if (matches > MAX_MATCHES)
    throw new InputError(`That is ${matches} matches; a tournament has at most ${MAX_MATCHES}.`);
  return { arenaId: arena.id, conditions, seed, games, entrants };
}

/** Round after round, so that standings part of the way through are fair. */
export function roundRobin({ entrants, games, seed }: TournamentPlan): Fixture[] {
  // A bot that is entered twice is two entrants.
  const ids = entrants.map(
    ({ hash }, index) => `${hash}#${entrants.slice(0, index).filter((other) => other.hash === hash).length}`,
  );
  const pairings = ids.flatMap((id, second) =>
    ids.slice(0, second).map((other, first) => {
      const salt = createHash('sha256').update([id, other].sort().join()).digest().readUInt32LE();
      return { first, second, salt };
    }),
  );
  return Array.from({ length: games / 2 }, (_, round) =>
    pairings.flatMap(({ first, second, salt }) =>
      [
        [first, second],
        [second, first],
      ].map(([home, away]) => ({
        key: JSON.stringify([ids[home], ids[away], round]),
        entrants: [home, away],
        seed: deriveSeed(seed, salt, round),
      })),
    ),
  ).flat();
}

export const specOf = (plan: TournamentPlan, { entrants, seed }: Fixture): MatchSpec => ({
  ...plan.conditions,
  seed,
  agents: entrants.map((entrant) => plan.entrants[entrant]),
});
