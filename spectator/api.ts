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
import { invitationHeader } from './live/tokens.js';

export const SERVER_GONE = 'The server does not answer. Is Touchline still running?';

export const messagePack = new Packr({ useRecords: false });

const TOKEN_KEY = 'touchline.token';

/** Storage, unlike a cookie, belongs to one port. */
function keptToken(): Record<string, string> {
  const token = localStorage.getItem(TOKEN_KEY);
  return token ? { authorization: `Bearer ${token}` } : {};
}

/** Takes the token out of the address, if that has one, and keeps what the server gives for it. */
async function signIn(): Promise<void> {
  const { search, pathname } = location;
  if (!new URLSearchParams(search).has('token')) return;
  const response = await fetch(`api/sign-in${search}`, { headers: keptToken() });
  if (!response.ok) return;
  const { token } = await response.json();
  if (token) localStorage.setItem(TOKEN_KEY, token);
  history.replaceState(null, '', pathname + location.hash);
}

// If the server is gone, the page's own request will say so.
const signedIn = signIn().catch(() => {});

export const credentials = (): Promise<Record<string, string>> =>
  signedIn.then(() => ({ ...keptToken(), ...invitationHeader() }));

export async function call(path: string, request: RequestInit = {}): Promise<Response> {
  const headers = { ...(await credentials()), ...request.headers };
  const response = await fetch(`api/${path}`, { ...request, headers }).catch((cause: unknown) => {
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

export const fetchReplay = async (id: string): Promise<Blob> =>
  (await call(`recordings/${encodeURIComponent(id)}/replay`)).blob();

export async function openMatch(match: NewMatch): Promise<OpenedMatch> {
  const headers = { 'content-type': 'application/json' };
  return (await call('matches', { method: 'POST', headers, body: JSON.stringify(match) })).json();
}

/** The room that an invitation leads to at present. */
export const fetchInvitedRoom = async (invitation: string, signal: AbortSignal): Promise<string> =>
  (await (await call(`invitations/${encodeURIComponent(invitation)}`, { signal })).json()).roomId;

export const fetchTournaments = async (signal: AbortSignal): Promise<TournamentListing[]> =>
  (await (await call('tournaments', { signal })).json()).tournaments;

export const fetchTournament = async (id: string, signal: AbortSignal): Promise<TournamentReport> =>
  (await call(`tournaments/${encodeURIComponent(id)}`, { signal })).json();

export const fetchTraining = async (from: number, signal: AbortSignal): Promise<TrainingUpdate> =>
  (await call(`training?from=${from}`, { signal })).json();
