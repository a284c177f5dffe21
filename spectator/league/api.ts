import type {
  ArenaList,
  ClassList,
  Entry,
  IssuedTokens,
  Member,
  NewHolder,
  Trial,
  Version,
} from '../../server/service/class-wire.js';
import type { BotRecord, LadderReport, MatchRecord } from '../../server/service/wire.js';
import type { TournamentListing, TournamentReport } from '../../server/wire.js';
import { call, credentials, errorOf, fetchJson, sendJson } from '../api.js';
import { pathOf } from '../addresses.js';

export const fetchArenas = (signal: AbortSignal): Promise<ArenaList> => fetchJson('arenas', signal);

export const fetchLadder = (arena: string, signal: AbortSignal): Promise<LadderReport> =>
  fetchJson(pathOf('ladders', arena), signal);

export const fetchBot = (arena: string, name: string, from: number, limit: number): Promise<BotRecord> =>
  fetchJson(`${pathOf('ladders', arena, 'bots', name)}?from=${from}&limit=${limit}`);

export const fetchResult = (id: string, signal: AbortSignal): Promise<MatchRecord | Trial> =>
  fetchJson(pathOf('results', id), signal);

export const fetchTournaments = async (signal: AbortSignal): Promise<TournamentListing[]> =>
  (await fetchJson<{ tournaments: TournamentListing[] }>('tournaments', signal)).tournaments;

export const fetchTournament = (id: string, signal: AbortSignal): Promise<TournamentReport> =>
  fetchJson(pathOf('tournaments', id), signal);

export const startTournament = (settings: object): Promise<TournamentListing> =>
  sendJson('POST', 'tournaments', settings);

export const fetchGrades = async (id: string): Promise<Blob> =>
  (await call(pathOf('tournaments', id, 'grades.csv'))).blob();

export const fetchEntry = (arena: string, name: string): Promise<Entry> => fetchJson(pathOf('entries', arena, name));

export const enterVersion = (arena: string, name: string, version: number): Promise<Version> =>
  sendJson('PUT', pathOf('entries', arena, name), { version });

export const playTrial = (arena: string, name: string, version: number, against?: string | number): Promise<Trial> =>
  sendJson('POST', pathOf('entries', arena, name, 'trials'), { version, against });

/** Only XMLHttpRequest reports the progress of an upload. */
export async function uploadBot(
  { arena, name, file, enter }: { arena: string; name: string; file: File; enter: boolean },
  onProgress: (share: number) => void,
): Promise<Version> {
  const request = new XMLHttpRequest();
  request.open('PUT', `api/${pathOf('builds', arena, name, file.name)}?enter=${enter}`);
  for (const [header, value] of Object.entries(await credentials())) request.setRequestHeader(header, value);
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  request.upload.onload = () => onProgress(1);
  await new Promise((ended) => {
    request.onloadend = ended;
    request.send(file);
  });
  if (request.status === 0) throw new Error('The connection broke, or the file could not be read. Try again.');
  if (request.status !== 201) throw errorOf(request.status, request.responseText);
  return JSON.parse(request.responseText);
}

export const fetchMembers = async (signal: AbortSignal): Promise<Member[]> =>
  (await fetchJson<{ members: Member[] }>('class', signal)).members;

export const readClassList = async (body: Blob | string): Promise<ClassList> =>
  (await call('class/list', { method: 'POST', body })).json();

export const issueTokens = (holders: readonly NewHolder[], replace = false): Promise<IssuedTokens> =>
  sendJson('POST', 'tokens', { holders, replace });

export const revokeToken = (name: string): Promise<unknown> => call(pathOf('tokens', name), { method: 'DELETE' });

export const setWithdrawn = (name: string, withdrawn: boolean): Promise<Member> =>
  sendJson('PUT', pathOf('class', name), { withdrawn });

export const setDeadline = (arena: string, at: string | null): Promise<unknown> =>
  sendJson('PUT', pathOf('deadlines', arena), { at });
