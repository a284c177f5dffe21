import { Packr } from 'msgpackr';
import type { Lobby, NewMatch, OpenedMatch, Recording, TrainingSummary } from '../server/wire.js';
import { pathOf } from './addresses.js';
import { invitationHeader } from './live/tokens.js';

export const SERVER_GONE = 'The server does not answer. Is Touchline still running?';

export const messagePack = new Packr({ useRecords: false });

export const TOKEN_KEY = 'touchline.token';

/** Storage, unlike a cookie, belongs to one port. */
function keptToken(): Record<string, string> {
  const token = localStorage.getItem(TOKEN_KEY);
  return token ? { authorization: `Bearer ${token}` } : {};
}

export const isSignedIn = (): boolean => localStorage.getItem(TOKEN_KEY) !== null;

/** Keeps what the server gives for a token. Returns whether the token is valid; one that is not changes nothing. */
export async function signIn(token: string): Promise<boolean> {
  const response = await send(`sign-in?${new URLSearchParams({ token })}`, { headers: keptToken() });
  const answer: { token?: string; isUnknown?: boolean } = await response.json();
  if (answer.token) localStorage.setItem(TOKEN_KEY, answer.token);
  return !answer.isUnknown;
}

/** The tab's seats and invitations go too. */
export function signOut(): void {
  localStorage.removeItem(TOKEN_KEY);
  sessionStorage.clear();
  location.replace(location.pathname);
}

let isLinkBad = false;

/** Says once that the link which opened the page had a token that is not valid. */
export function hasBadLink(): boolean {
  const was = isLinkBad;
  isLinkBad = false;
  return was;
}

/** Signs in with the token in the address, if that has one, and takes it out. */
async function followLink(): Promise<void> {
  const token = new URLSearchParams(location.search).get('token');
  if (token === null) return;
  isLinkBad = !(await signIn(token));
  history.replaceState(null, '', location.pathname + location.hash);
}

// If the server is gone, the page's own request will say so.
const signedIn = followLink().catch(() => {});

export const credentials = (): Promise<Record<string, string>> =>
  signedIn.then(() => ({ ...keptToken(), ...invitationHeader() }));

class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const isUnauthorised = (error: unknown): boolean => error instanceof ApiError && error.status === 401;

/** A proxy refuses with a page of its own, and not with JSON. */
const PROXY_REFUSALS: Record<number, string> = {
  413: "The file is larger than the server's proxy lets through. Its administrator can raise that limit.",
  504: 'The proxy stopped waiting for the server, which may still be at work. This page will show how it ends.',
};

export function errorOf(status: number, body: string): Error {
  try {
    return new ApiError(status, JSON.parse(body).error);
  } catch {
    return new ApiError(status, PROXY_REFUSALS[status] ?? SERVER_GONE);
  }
}

async function send(path: string, request: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, request).catch((cause: unknown) => {
    throw new Error(SERVER_GONE, { cause });
  });
  if (!response.ok) throw errorOf(response.status, await response.text());
  return response;
}

export const call = async (path: string, request: RequestInit = {}): Promise<Response> =>
  send(path, { ...request, headers: { ...(await credentials()), ...request.headers } });

export const fetchJson = async <Body>(path: string, signal?: AbortSignal): Promise<Body> =>
  (await call(path, { signal })).json();

export const fetchPacked = async <Body>(path: string, signal: AbortSignal): Promise<Body> =>
  messagePack.unpack(new Uint8Array(await (await call(path, { signal })).arrayBuffer()));

export async function sendJson<Body>(method: string, path: string, body: object): Promise<Body> {
  const headers = { 'content-type': 'application/json' };
  return (await call(path, { method, headers, body: JSON.stringify(body) })).json();
}

export const fetchLobby = (signal: AbortSignal): Promise<Lobby> => fetchJson('lobby', signal);

export const fetchRecording = (id: string, signal: AbortSignal): Promise<Recording> =>
  fetchPacked(pathOf('recordings', id), signal);

export const fetchReplay = async (id: string): Promise<Blob> => (await call(pathOf('recordings', id, 'replay'))).blob();

export const openMatch = (match: NewMatch): Promise<OpenedMatch> => sendJson('POST', 'matches', match);

/** The room that an invitation leads to at present. */
export const fetchInvitedRoom = async (invitation: string, signal: AbortSignal): Promise<string> =>
  (await fetchJson<{ roomId: string }>(pathOf('invitations', invitation), signal)).roomId;

export const fetchTraining = (signal: AbortSignal): Promise<TrainingSummary> => fetchJson('training', signal);

/** The server answers only when training ends. */
export const fetchTrainingEnding = (signal: AbortSignal): Promise<TrainingSummary> =>
  fetchJson('training/ending', signal);
