import { Client, CloseCode, ErrorCode, MatchMakeError, type Room } from '@colyseus/sdk';
import type { ClientMessages, JoinOptions, ServerMessages } from '../../server/wire.js';
import { credentials, messagePack, SERVER_GONE } from '../api.js';
import { delay } from '../delay.js';
import { keep, keptFor } from './tokens.js';

const RETRY_MS = 1000;

export type Listener = { [Type in keyof ServerMessages]?: (message: ServerMessages[Type]) => void } & {
  /** With a reason while the connection is down, and without once it is up. */
  trouble(reason?: string): void;
};

/** Stays in a room until its match ends or the visitor leaves, and rejoins after a drop. */
export class Connection {
  private room?: Room;
  private ended = false;

  constructor(
    private readonly roomId: string,
    private readonly listener: Listener,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => {
      // A seat that has been left is not this tab's any more.
      if (!this.ended) keep(roomId, { token: undefined });
      void this.room?.leave();
    });
  }

  /** Rejects when there is no point in trying again. */
  async attend(takeSeat: boolean): Promise<void> {
    while (!this.signal.aborted) {
      const { token, hostKey } = keptFor(this.roomId);
      const seat = token ? { token, isPerson: true } : takeSeat ? { play: true, isPerson: true } : {};
      const closeCode = await this.visit({ ...seat, hostKey }).catch(throwIfRefused);
      if (this.ended) return;
      if (closeCode === CloseCode.WITH_ERROR) throw new Error('The seat has been taken over from another window.');
      this.listener.trouble(SERVER_GONE);
      await delay(RETRY_MS);
    }
  }

  send<Type extends keyof ClientMessages>(type: Type, message: ClientMessages[Type]): void {
    this.room?.sendBytes(type, messagePack.pack(message));
  }

  /** Resolves with the code that the connection closed with. */
  private async visit(options: JoinOptions): Promise<number> {
    const client = new Client(location.origin, { headers: await credentials() });
    const room = await client.joinById(encodeURIComponent(this.roomId), options);
    // The seat is taken back by its token instead, which also survives a reload.
    room.reconnection.enabled = false;
    if (this.signal.aborted) return room.leave();
    this.room = room;
    this.listener.trouble();
    room.onMessage('*', (type, bytes) => this.receive(type as keyof ServerMessages, messagePack.unpack(bytes)));
    return new Promise<number>((resolve) => room.onLeave(resolve)).finally(() => (this.room = undefined));
  }

  private receive(type: keyof ServerMessages, message: unknown): void {
    if (this.signal.aborted) return;
    if (type === 'result' || type === 'cancelled') this.ended = true;
    if (type === 'seated') {
      keep(this.roomId, { token: (message as ServerMessages['seated']).token });
      this.send('watch', {});
    }
    this.listener[type]?.(message as never);
  }
}

/** The SDK reports a failed request as a MatchMakeError too, but without an HTTP status. */
function throwIfRefused(error: unknown): void {
  if (!(error instanceof MatchMakeError)) return;
  if ([401, 403, 404, ErrorCode.APPLICATION_ERROR].includes(error.code)) throw error;
}
