import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../../core/errors.js';
import { openVerifying, type EpisodeArena } from '../match/playback.js';
import type { ExportedMatch } from './table.js';

/** The matches of an export. Each is read when it is needed, since a tournament's may not all fit in memory. */
export interface Source {
  readonly isTournament: boolean;
  readonly matches: readonly (() => Promise<ExportedMatch>)[];
}

export const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** `path` is a replay, or a tournament's folder. */
export async function openSource(path: string, arena?: string, episodeArena?: EpisodeArena): Promise<Source> {
  if (!isFolder(path)) {
    const playback = await openVerifying(path, arena, episodeArena);
    return { isTournament: false, matches: [async () => ({ playback, number: 1, file: basename(path) })] };
  }
  const tournament = (await import('../tournament/tournament.js')).Tournament.open(path);
  const played = tournament.played();
  tournament.close();
  if (played.length === 0) throw new InputError(`The tournament in ${path} has played no match yet.`);
  const matches = played.map(({ replayFile, result }, index) => async (): Promise<ExportedMatch> => {
    const playback = await openVerifying(replayFile, arena ?? tournament.plan.conditions.arena);
    // The results have the names that the entrants go by, which a replay may not.
    playback.replay.result.teams.forEach((team, side) => (team.agent = result.teams[side].agent));
    return { playback, number: index + 1, file: basename(replayFile) };
  });
  return { isTournament: true, matches };
}
