// Frames on the standard input and output. Python waits for each answer, so the calls block: a turn of the event loop
// would cost as much as a step of hockey.
import { readSync, writeSync } from 'node:fs';
import { HEADER_BYTES } from '../../agents/hosts/frames.js';
import { InputError } from '../../core/errors.js';
import { Poller } from '../../core/node/poller.js';

export const QUESTION = { reset: 1, step: 2, close: 3, state: 4, render: 5, save: 6, restore: 7 } as const;
/** The first, and those of errors, keep their numbers, so that Python of any version can be told of a mismatch. */
export const ANSWER = { description: 1, arrays: 2, news: 3, bytes: 4, refusal: 5, failure: 6, declined: 7 } as const;

/** A mistake that was found before anything changed, so the games can go on. */
export class Declined extends InputError {}

const [INPUT, OUTPUT] = [0, 1];

export function send(bytes: Uint8Array): void {
  for (let sent = 0; sent < bytes.length;) sent += writeSync(OUTPUT, bytes, sent);
}

/** The latest question. Only one is ever on its way, so one read usually takes it whole. */
export class Inbox {
  /** The payload, as a step has it. Its end is that of the buffer. */
  numbers = new Float32Array();
  private bytes = Buffer.alloc(0);
  private readonly asked = new Uint8Array(1);
  private received = 0;
  private readonly poller = new Poller();

  /** `counter` is a descriptor of a file whose one byte counts Python's questions. */
  constructor(private readonly counter?: number) {
    this.makeRoom(0);
  }

  get payload(): Buffer {
    return this.bytes.subarray(HEADER_BYTES, HEADER_BYTES + this.payloadBytes);
  }

  /** Waits for a question, and gives its kind. If Python has gone, however it went, that is `close`. */
  receive(): number {
    if (this.counter !== undefined && this.poller.isDue()) this.poller.poll(this.isAsked);
    this.received = (this.received + 1) % 256;
    for (let filled = 0; filled < HEADER_BYTES || filled < HEADER_BYTES + this.payloadBytes;) {
      if (filled === this.bytes.length) this.makeRoom(this.payloadBytes);
      const count = readSync(INPUT, this.bytes, filled, this.bytes.length - filled, null);
      if (count === 0) return QUESTION.close;
      filled += count;
    }
    return this.bytes.readUInt32LE(0);
  }

  /** Node cannot poll a pipe, hence the counter. */
  private readonly isAsked = (): boolean => {
    readSync(this.counter!, this.asked, 0, 1, 0);
    return this.asked[0] !== this.received;
  };

  private makeRoom(payloadBytes: number): void {
    const floats = Math.ceil(payloadBytes / Float32Array.BYTES_PER_ELEMENT);
    const memory = new ArrayBuffer(HEADER_BYTES + floats * Float32Array.BYTES_PER_ELEMENT);
    new Uint8Array(memory).set(this.bytes);
    this.bytes = Buffer.from(memory);
    this.numbers = new Float32Array(memory, HEADER_BYTES);
  }

  private get payloadBytes(): number {
    return this.bytes.readUInt32LE(4);
  }
}
