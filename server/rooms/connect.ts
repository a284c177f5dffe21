// Seats a local bot of any kind in a server's rooms.
import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { CloseCode, MatchMakeError, type Room } from '@colyseus/sdk';
import { namesIn } from '../../agents/mixed.js';
import { InputError } from '../../core/errors.js';
import { withAssets } from '../match/assets.js';
import { isArenaPath, loadArena } from '../match/load-arena.js';
import type { PlayedMatch } from '../match/play.js';
import { decodeReplay } from '../match/replay.js';
import { requireAgent } from '../match/spec.js';
import type { JoinOptions, NewMatch, ServerMessages } from '../wire.js';
import type { ServerClient } from './client.js';
import { ENTRANTS_ROOM, GUEST_SEAT } from './names.js';
import { Respondent } from './respondent.js';

const REJOIN_FOR_MS = 60_000;
const REJOIN_EVERY_MS = 500;

export interface SeatedMatch extends PlayedMatch {
  /** The side that the bot played. */
  readonly team: number;
}

/** Plays one match in a room, and takes the seat back whenever the connection drops. */
async function playSeat(server: ServerClient, roomId: string, agent: string, join: JoinOptions): Promise<SeatedMatch> {
  const respondent = new Respondent(agent);
  let seated: ServerMessages['seated'] | undefined;
  let ending: ServerMessages['result'] | ServerMessages['cancelled'] | undefined;

  /** Resolves once joined, with what tells that the visit is over. */
  const visit = async (): Promise<{ over: Promise<void> }> => {
    let end!: () => void;
    const over = new Promise<void>((resolve) => (end = resolve));
    const finish = (message: typeof ending): void => {
      ending = message;
      void room.leave();
      end();
    };
    const room: Room = await server.join(roomId, seated ? { token: seated.token } : { name: agent, ...join }, {
      seated: (message) => (seated = message),
      question: (question) => void respondent.answer(question).then((bytes) => room.sendBytes('answer', bytes)),
      result: finish,
      cancelled: finish,
    });
    room.onLeave(end);
    return { over };
  };

  /** The match may have ended while the bot was away, or have gone with a server that crashed. */
  const fetchEnding = async (error: Error): Promise<undefined> => {
    if (!(error.cause instanceof MatchMakeError && error.cause.code === 404)) throw error;
    const replay = seated && (await server.replay(roomId));
    ending = replay
      ? { result: decodeReplay(replay).result, recordingId: roomId, replay }
      : { reason: 'The connection dropped, and the server no longer has its room.' };
  };

  let log: string | undefined;
  try {
    const { over } = await visit();
    await over;
    while (!ending) await (await retry(() => visit().catch(fetchEnding)))?.over;
  } finally {
    log = await respondent.close();
  }
  if ('reason' in ending) throw new InputError(`The match was cancelled: ${ending.reason}`);
  const { team } = seated!;
  const { message, ...own } = ending.result.teams[team];
  const keptHere = { ...(message && { message: message + respondent.details }), ...(log && { log }) };
  const teams = ending.result.teams.with(team, { ...own, ...keptHere });
  return { team, result: { ...ending.result, teams }, replay: respondent.completed(ending.replay!) };
}

async function retry<Value>(attempt: () => Promise<Value>): Promise<Value> {
  for (const giveUpAt = performance.now() + REJOIN_FOR_MS; ; await setTimeout(REJOIN_EVERY_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (performance.now() > giveUpAt) throw new InputError(`The connection was lost. ${(error as Error).message}`);
    }
  }
}

export interface Challenge extends Omit<NewMatch, 'agents'> {
  readonly agent: string;
  /** A bot that the server offers, `remote:NAME`, `open`, or another local bot, which then also plays from here. */
  readonly against: string;
  readonly onOpened?: (roomId: string) => void;
}

/** Opens a match on a server, and plays its first side. */
export async function challenge(
  server: ServerClient,
  { agent, against, onOpened, ...match }: Challenge,
): Promise<SeatedMatch> {
  const arena = isArenaPath(match.arena) ? (await loadArena(match.arena)).id : match.arena;
  const isLocal = async (): Promise<boolean> =>
    (await server.lobby()).arenas.every(({ agents }) => !agents.includes(against));
  const isHere = existsSync(against) || namesIn(against).length > 1;
  const localOpponent = against.startsWith('cmd:') || (isHere && (await isLocal()));
  const players = localOpponent ? [agent, against] : [agent];
  for (const player of players) await requireAgent(player, [match.arena]);

  const agents = [GUEST_SEAT, localOpponent ? GUEST_SEAT : against];
  // An arena that only the server has takes its options as they are.
  const known = await loadArena(match.arena).catch(() => undefined);
  const options = known ? await withAssets(known, match.options) : match.options;
  const { roomId, tokens } = await server.open({ ...match, arena, options, agents });
  onOpened?.(roomId);
  const [played] = await Promise.all(
    players.map((player, team) => playSeat(server, roomId, player, { token: tokens[team]! })),
  );
  return played;
}

export interface Entrant {
  onPlayed(played: SeatedMatch): void;
  /** Is told of what goes wrong without ending the wait. */
  notify(text: string): void;
}

/** Waits under a name and plays every match that it is invited to, until the server says that it is closing. */
export async function enter(server: ServerClient, agent: string, name: string, entrant: Entrant): Promise<void> {
  await requireAgent(agent);
  const playing = new Map<string, Promise<void>>();
  let failure: Error | undefined;
  const invitation = ({ roomId, token }: ServerMessages['invitation']): void => {
    // After a drop, the server repeats the invitations to matches that are under way.
    if (playing.has(token)) return;
    const played = playSeat(server, roomId, agent, { token }).then(entrant.onPlayed, (error: Error) => {
      // One match that fails must not end the others. If it is still on, the next invitation gives another chance.
      playing.delete(token);
      failure ??= error;
      entrant.notify(error.message);
    });
    playing.set(token, played);
  };
  const join = (): Promise<Room> => server.join(ENTRANTS_ROOM, { name }, { invitation });

  for (let room = await join(); ; room = await retry(join)) {
    const code = await new Promise<number>((resolve) => room.onLeave(resolve));
    if (code === CloseCode.SERVER_SHUTDOWN) break;
    if (code === CloseCode.CONSENTED) throw new InputError('The server has revoked or replaced this token.');
    entrant.notify('The connection has dropped. Reconnecting.');
  }
  await Promise.all(playing.values());
  if (failure) throw failure;
}

export async function takeOpenSeat(server: ServerClient, roomId: string, agent: string): Promise<SeatedMatch> {
  await requireAgent(agent);
  return playSeat(server, roomId, agent, { play: true });
}
