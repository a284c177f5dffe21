// Frames on the standard input and output. Python waits for each answer, so the calls block: a turn of the event loop
// would cost as much as a step of hockey.
import { readSync, writeSync } from 'node:fs';
import { frame, HEADER_BYTES } from '../../agents/hosts/frames.js';

export const QUESTION = { reset: 1, step: 2, close: 3 } as const;
export const ANSWER = { description: 1, state: 2, endings: 3, finalObservations: 4, refusal: 5, failure: 6 } as const;

const [INPUT, OUTPUT] = [0, 1];

export const jsonFrame = (kind: number, value: unknown): Buffer => frame(kind, Buffer.from(JSON.stringify(value)));

export function send(bytes: Uint8Array): void {
  for (let sent = 0; sent < bytes.length;) sent += writeSync(OUTPUT, bytes, sent);
}

/** The latest question. Only one is ever on its way, so one read usually takes it whole. */
export class Inbox {
  /** The payload of a step. */
  readonly actions: Float32Array;
  private readonly bytes: Buffer;

  constructor(actionsLength: number) {
    const memory = new ArrayBuffer(HEADER_BYTES + actionsLength * Float32Array.BYTES_PER_ELEMENT);
    this.bytes = Buffer.from(memory);
    this.actions = new Float32Array(memory, HEADER_BYTES);
  }

  /** The payload of a reset. */
  get seed(): number | undefined {
    return this.payloadBytes > 0 ? this.bytes.readUInt32LE(HEADER_BYTES) : undefined;
  }

  /** Waits for a question, and gives its kind. If Python has gone, however it went, that is `close`. */
  receive(): number {
    const { bytes } = this;
    for (let filled = 0; filled < HEADER_BYTES || filled < HEADER_BYTES + this.payloadBytes;) {
      const count = readSync(INPUT, bytes, filled, bytes.length - filled, null);
      if (count === 0) return QUESTION.close;
      filled += count;
    }
    return bytes.readUInt32LE(0);
  }

  private get payloadBytes(): number {
    return this.bytes.readUInt32LE(4);
  }
}
