// TensorBoard reads files of TFRecords, each holding one Event. The field numbers are those of TensorFlow's
// event.proto and summary.proto.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../../core/node/make-folder.js';
import protobuf from 'protobufjs';

const SCHEMA = `
  syntax = "proto2";
  message Event {
    optional double wallTime = 1;
    optional int64 step = 2;
    optional string fileVersion = 3;
    optional Summary summary = 5;
  }
  message Summary { repeated Value value = 1; }
  message Value { optional string tag = 1; optional float simpleValue = 2; }
`;
const EventMessage = protobuf.parse(SCHEMA).root.lookupType('Event');

const CASTAGNOLI_POLYNOMIAL = 0x82f63b78;
const CRC_MASK_DELTA = 0xa282ead8;

/** Scalar curves for TensorBoard. Each writer starts a file of its own, so one that a crash cut short harms no other. */
export class TensorBoardWriter {
  private readonly file: string;

  constructor(folder: string) {
    makeFolder(folder);
    // TensorBoard reads a folder's files in the order of their names.
    this.file = join(folder, `events.out.tfevents.${Date.now()}.touchline`);
    this.append({ fileVersion: 'brain.Event:2' });
  }

  /** Adds a point to each curve. A slash in a name groups curves, as in `loss/value`. */
  write(step: number, scalars: Readonly<Record<string, number>>): void {
    const value = Object.entries(scalars).map(([tag, simpleValue]) => ({ tag, simpleValue }));
    this.append({ step, summary: { value } });
  }

  private append(event: object): void {
    const data = EventMessage.encode({ wallTime: Date.now() / 1000, ...event }).finish();
    const length = Buffer.alloc(8);
    length.writeBigUInt64LE(BigInt(data.length));
    appendFileSync(this.file, Buffer.concat([length, checksum(length), data, checksum(data)]));
  }
}

/** CRC-32C, rotated and offset as TFRecord asks. */
function checksum(bytes: Uint8Array): Buffer {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CASTAGNOLI_POLYNOMIAL : 0);
  }
  crc = ~crc;
  const masked = Buffer.alloc(4);
  masked.writeUInt32LE((((crc >>> 15) | (crc << 17)) + CRC_MASK_DELTA) >>> 0);
  return masked;
}
