import { randomInt } from 'node:crypto';
import { statSync } from 'node:fs';
import { needsSandbox } from '../../agents/sandbox/sandboxed.js';
import { MAX_SEED } from '../../core/math/index.js';
import { specOf } from '../tournament/draw.js';
import { titleOf, type TournamentPlan } from '../tournament/plan.js';
import { tableSeenBy } from '../tournament/standings.js';
import type { StoredMatch } from '../tournament/store.js';
import type { Tournament } from '../tournament/tournament.js';
import type { MatchServer } from './server.js';
import { labelOf, recordingIdOf } from './shelf.js';

/** Returns what puts one of a tournament's matches among a server's recordings. */
export const shelver =
  (server: MatchServer, { conditions }: TournamentPlan) =>
  ({ result, replayFile }: StoredMatch): void => {
    const entry = server.recorder.ofFile(replayFile, conditions.arena);
    const time = statSync(replayFile, { throwIfNoEntry: false })?.mtime;
    server.recordings.add({ ...labelOf(result, { counted: true, time }), ...entry }, recordingIdOf(replayFile));
  };

/** Shows a tournament's standings and replays in a server's lobby. Call what it returns with each new match. */
export function exhibit(server: MatchServer, tournament: Tournament): (match: StoredMatch) => void {
  const { plan } = tournament;
  server.tournament = () => ({
    ...tableSeenBy(tournament.table()),
    title: titleOf(plan),
    arena: plan.arenaId,
    scheduled: tournament.scheduled,
  });
  const shelve = shelver(server, plan);
  tournament.played().forEach(shelve);
  return shelve;
}

/** A real-time friendly, to watch until there are results. Only shipped bots play it, which leaves users' bots undisturbed. */
export async function playOpener(server: MatchServer, plan: TournamentPlan): Promise<void> {
  const shipped = plan.entrants.flatMap((spec, entrant) =>
    spec.kind === 'remote' || needsSandbox(spec) ? [] : entrant,
  );
  if (shipped.length < 2) return;
  await server.play(specOf(plan, { pair: 0, entrants: shipped.slice(0, 2), seed: randomInt(MAX_SEED) }), true);
}

/** Keeps a real-time friendly between neighbours in the table going, so that there is always something to watch. */
export async function playFriendlies(server: MatchServer, tournament: Tournament): Promise<void> {
  const { plan } = tournament;
  const sound = tournament.table().standings.filter(({ forfeits }) => forfeits === 0);
  const ranked = sound.map(({ entrant }) => entrant);
  for (let round = 0; ranked.length >= 2; round++) {
    const place = round % (ranked.length - 1);
    const fixture = { pair: round, entrants: ranked.slice(place, place + 2), seed: randomInt(MAX_SEED) };
    const { result } = await server.play(specOf(plan, fixture), true);
    if (result.teams.some(({ status }) => status !== 'ok')) return;
  }
}
