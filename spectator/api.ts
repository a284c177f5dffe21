import { Packr } from 'msgpackr';
import type {
  Lobby,
  NewMatch,
  OpenedMatch,
  Recording,
  TournamentListing,
  TournamentReport,
  TrainingUpdate,
} from '../server/wire.js';

export const SERVER_GONE = 'The server does not answer. Is Touchline still running?';

export const messagePack = new Packr({ useRecords: false });

async function call(path: string, request: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, request).catch((cause: unknown) => {
    throw new Error(SERVER_GONE, { cause });
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export const fetchLobby = async (signal: AbortSignal): Promise<Lobby> => (await call('lobby', { signal })).json();

export async function fetchRecording(id: string, signal: AbortSignal): Promise<Recording> {
  const response = await call(`recordings/${encodeURIComponent(id)}`, { signal });
  return messagePack.unpack(new Uint8Array(await response.arrayBuffer()));
}

export async function openMatch(match: NewMatch): Promise<OpenedMatch> {
  const headers = { 'content-type': 'application/json' };
  return (await call('matches', { method: 'POST', headers, body: JSON.stringify(match) })).json();
}

export const fetchTournaments = async (signal: AbortSignal): Promise<TournamentListing[]> =>
  (await (await call('tournaments', { signal })).json()).tournaments;

export const fetchTournament = async (id: string, signal: AbortSignal): Promise<TournamentReport> =>
  (await call(`tournaments/${encodeURIComponent(id)}`, { signal })).json();

export const fetchTraining = async (from: number, signal: AbortSignal): Promise<TrainingUpdate> =>
  (await call(`training?from=${from}`, { signal })).json();
