// A host's end of its pipe and its mailbox. The calls block, which wakes sooner than the event loop would.
import { readSync, writeSync } from 'node:fs';
import { HEADER_BYTES, HOST_DESCRIPTOR, QUESTION } from './frames.js';
import { Mailbox, MAILBOX_DESCRIPTOR } from './mailbox.js';

export class HostChannel {
  /** The latest question, and room for a larger one. */
  private inbox = new Uint8Array(0x10000);
  private header = new Uint32Array(this.inbox.buffer, 0, 2);
  private floats = new Float32Array(this.inbox.buffer, HEADER_BYTES, 0);
  private readonly mailbox = new Mailbox(MAILBOX_DESCRIPTOR, 'host');
  /** That of the latest question, if it was posted. */
  private turn?: number;
  private isCopyUnread = false;

  /** Waits for a question, and returns whether it is observations. */
  receive(): boolean {
    const { turn, mailbox, header } = this;
    if (this.isCopyUnread) this.fill(0, HEADER_BYTES + header[1], HEADER_BYTES + header[1]);
    const posted = turn !== undefined && mailbox.poller.isDue() ? mailbox.poll(turn + 1, this.inbox) : 0;
    this.isCopyUnread = posted === HEADER_BYTES + header[1];
    if (!this.isCopyUnread) this.readFrame();
    const kind = this.header[0];
    this.turn = kind >= QUESTION.firstTurn ? kind : undefined;
    return kind === QUESTION.observations || kind >= QUESTION.firstTurn;
  }

  /** A copy of the latest question, for the bot to keep. */
  observations(): Float32Array {
    const count = this.header[1] / Float32Array.BYTES_PER_ELEMENT;
    if (count !== this.floats.length) this.floats = new Float32Array(this.inbox.buffer, HEADER_BYTES, count);
    return new Float32Array(this.floats);
  }

  json(): unknown {
    return JSON.parse(Buffer.from(this.inbox.buffer, HEADER_BYTES, this.header[1]).toString());
  }

  /** Answers observations wherever the match is looking. */
  reply(frame: Uint8Array): void {
    if (this.turn !== undefined) this.mailbox.post(frame, this.turn);
    this.send(frame);
  }

  send(frame: Uint8Array): void {
    for (let sent = 0; sent < frame.length;) sent += writeSync(HOST_DESCRIPTOR, frame, sent, frame.length - sent);
  }

  /** Only one question is ever on its way, so one read usually takes it whole. */
  private readFrame(): void {
    const filled = this.fill(0, HEADER_BYTES, this.inbox.length);
    const length = HEADER_BYTES + this.header[1];
    if (filled === length) return;
    if (length > this.inbox.length) {
      const larger = new Uint8Array(length);
      larger.set(this.inbox);
      [this.inbox, this.header] = [larger, new Uint32Array(larger.buffer, 0, 2)];
      this.floats = new Float32Array(larger.buffer, HEADER_BYTES, 0);
    }
    this.fill(filled, length, length);
  }

  private fill(filled: number, least: number, most: number): number {
    while (filled < least) {
      const count = readSync(HOST_DESCRIPTOR, this.inbox, filled, most - filled, null);
      if (count === 0) process.removeAllListeners('exit').exit(0);
      filled += count;
    }
    return filled;
  }
}
