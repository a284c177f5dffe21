// Node can neither map memory nor poll a pipe cheaply, so a match and a host that stay awake for each other poll a file.
// Each frame that is posted there goes down the pipe too, which wakes a reader that has given up and gone to sleep.
// python/touchline/channel.py mirrors the host's end.
import { readSync, writeSync } from 'node:fs';
import { Poller } from '../../core/node/poller.js';

/** Where a host finds the file. */
export const MAILBOX_DESCRIPTOR = 6;

const SLOT_BYTES = 4096;
export const MAILBOX_BYTES = 2 * SLOT_BYTES;
const TRAILER_BYTES = 8;
export const MAX_POSTED_BYTES = SLOT_BYTES - TRAILER_BYTES;

/**
 * One end of a file with a slot for each direction. A slot ends in a frame, its length and the number of its turn.
 * A read can catch a write half done. The turn is written last, so a frame is read only once its turn has been seen.
 */
export class Mailbox {
  readonly poller = new Poller();
  private readonly outgoing = new Uint8Array(SLOT_BYTES);
  private readonly ownTrailer = new Uint32Array(this.outgoing.buffer, MAX_POSTED_BYTES);
  private readonly trailer = new Uint32Array(2);
  private awaitedTurn = 0;
  /** Where each trailer is in the file. */
  private readonly ownAt: number;
  private readonly otherAt: number;

  constructor(
    readonly descriptor: number,
    end: 'match' | 'host',
  ) {
    this.ownAt = MAX_POSTED_BYTES + (end === 'host' ? SLOT_BYTES : 0);
    this.otherAt = MAX_POSTED_BYTES + (end === 'host' ? 0 : SLOT_BYTES);
  }

  /** A frame that is too large is left to the pipe. */
  post(frame: Uint8Array, turn: number): void {
    const { length } = frame;
    if (length > MAX_POSTED_BYTES) return;
    this.outgoing.set(frame, MAX_POSTED_BYTES - length);
    this.ownTrailer[0] = length;
    this.ownTrailer[1] = turn;
    writeSync(this.descriptor, this.outgoing, MAX_POSTED_BYTES - length, length + TRAILER_BYTES, this.ownAt - length);
  }

  /** Reads the other end's frame of this turn, if it comes soon. Returns its length, or else 0. */
  poll(turn: number, into: Uint8Array): number {
    this.awaitedTurn = turn;
    if (!this.poller.poll(this.hasCome)) return 0;
    const length = this.trailer[0];
    return length > MAX_POSTED_BYTES ? 0 : readSync(this.descriptor, into, 0, length, this.otherAt - length);
  }

  private readonly hasCome = (): boolean => {
    readSync(this.descriptor, this.trailer, 0, TRAILER_BYTES, this.otherAt);
    return this.trailer[1] === this.awaitedTurn;
  };
}
