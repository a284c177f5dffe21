import { CloseCode, Room, type Client } from '@colyseus/core';
import type { JoinOptions, ServerMessages } from '../wire.js';
import type { Departure, LiveMatch, RoomClient } from './live-match.js';

const MAX_CLIENTS = 2000;
/** A client may send one message for each question, and this many more. */
const SPARE_MESSAGES = 20;
/** Bounds Colyseus's own pings too. It is far above what lockstep reaches. */
const MAX_MESSAGES_PER_SECOND = 100_000;
const LAGGING_ABOVE_BYTES = 64 * 1024;
/** By the code that the socket closed with. */
const DEPARTURES: Record<number, Departure> = { [CloseCode.CONSENTED]: 'left', [CloseCode.GOING_AWAY]: 'unloaded' };

class ClientConnection implements RoomClient {
  private allowance = SPARE_MESSAGES;

  constructor(private readonly client: Client) {}

  get lagging(): boolean {
    // Until a client has confirmed its join, Colyseus queues what it is sent, without limit.
    const { ref, _enqueuedMessages: queued } = this.client as unknown as ColyseusInternals;
    return queued !== undefined ? queued.length > SPARE_MESSAGES : ref.bufferedAmount > LAGGING_ABOVE_BYTES;
  }

  send(type: keyof ServerMessages, bytes: Uint8Array): void {
    if (type === 'question') this.allowance++;
    this.client.sendBytes(type, bytes);
  }

  /** Closes the connection of a client that floods. */
  mayBeHeard(): boolean {
    if (this.allowance-- === 0) this.close();
    return this.allowance >= 0;
  }

  close(): void {
    this.client.leave(CloseCode.WITH_ERROR);
  }
}

interface ColyseusInternals {
  readonly ref: { readonly bufferedAmount: number };
  readonly _enqueuedMessages?: readonly unknown[];
}

/** Carries one LiveMatch over Colyseus. */
export class MatchRoom extends Room {
  override maxClients = MAX_CLIENTS;
  override maxMessagesPerSecond = MAX_MESSAGES_PER_SECOND;
  /** A match goes on without spectators. */
  override autoDispose = false;
  /** There is no schema state to patch, but this also winds the clock of the rate limit. */
  override patchRate = 1000;
  private match!: LiveMatch;

  host(match: LiveMatch): void {
    this.match = match;
    this.onMessageBytes('answer', (client: Client, bytes: Uint8Array) => {
      if (connectionOf(client).mayBeHeard()) match.answer(connectionOf(client), bytes);
    });
    this.onMessageBytes('watch', (client: Client) => {
      if (connectionOf(client).mayBeHeard()) match.watch(connectionOf(client));
    });
    // A client that joined at the last moment needs a little time to confirm, and so to be sent the result.
    const closeSoon = (): void => void setTimeout(() => void this.disconnect(), 1000).unref();
    match.finished.then(closeSoon, closeSoon);
  }

  override onJoin(client: Client, options: JoinOptions): void {
    client.userData = new ClientConnection(client);
    this.match.join(connectionOf(client), options);
  }

  override onLeave(client: Client, code = 0): void {
    this.match.leave(connectionOf(client), DEPARTURES[code] ?? 'dropped');
  }
}

const connectionOf = (client: Client): ClientConnection => client.userData;
