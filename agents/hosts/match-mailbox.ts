// A match's end of a mailbox, and when to use it.
import { randomUUID } from 'node:crypto';
import { closeSync, constants, openSync, unlinkSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { workerData } from 'node:worker_threads';
import { frame, HEADER_BYTES, payloadBytesOf, QUESTION } from './frames.js';
import { Mailbox, MAILBOX_BYTES, MAX_POSTED_BYTES } from './mailbox.js';

/** A thread of a pool has only its share of the machine. */
const CORES = availableParallelism() / (workerData?.touchlineThreads ?? 1);
const { O_CREAT, O_EXCL, O_NOATIME, O_RDWR } = constants;
const LAST_TURN = 2 ** 30;

/** Those of this thread whose hosts are in a match. */
const inUse = new Set<MatchMailbox>();

export class MatchMailbox {
  private readonly mailbox: Mailbox;
  private turn = LAST_TURN;
  private readonly incoming = Buffer.alloc(MAX_POSTED_BYTES);

  private constructor(readonly descriptor: number) {
    this.mailbox = new Mailbox(descriptor, 'match');
  }

  /** A file in memory, with no name. There is none without a core to spare, or where /dev/shm is missing or full. */
  static open(): MatchMailbox | undefined {
    if (CORES < 2 || process.platform !== 'linux') return undefined;
    const path = `/dev/shm/touchline-${randomUUID()}`;
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, O_CREAT | O_EXCL | O_RDWR | O_NOATIME, 0o600);
      unlinkSync(path);
      writeFileSync(descriptor, new Uint8Array(MAILBOX_BYTES));
      return new MatchMailbox(descriptor);
    } catch {
      if (descriptor !== undefined) closeSync(descriptor);
      return undefined;
    }
  }

  setInUse(isInUse: boolean): void {
    inUse[isInUse ? 'add' : 'delete'](this);
  }

  /** Returns the frame that it has posted. It posts none unless this thread and each of its hosts can have a core. */
  post(observations: Float32Array): Buffer | undefined {
    if (1 + inUse.size > CORES || !this.mailbox.poller.isDue()) return undefined;
    this.turn = this.turn === LAST_TURN ? QUESTION.firstTurn : this.turn + 1;
    const question = frame(this.turn, observations);
    this.mailbox.post(question, this.turn);
    return question;
  }

  /** Bytes that start with the answer's frame, if that comes soon and is whole. The next call overwrites them. */
  collect(): Buffer | undefined {
    const length = this.mailbox.poll(this.turn, this.incoming);
    return length === HEADER_BYTES + payloadBytesOf(this.incoming, 0) ? this.incoming : undefined;
  }

  close(): void {
    this.setInUse(false);
    closeSync(this.descriptor);
  }
}
