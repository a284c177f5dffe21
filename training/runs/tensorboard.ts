// TensorBoard reads files of TFRecords, each holding one Event. The field numbers are those of TensorFlow's
// event.proto, summary.proto and tensor.proto, and of TensorBoard's plugins/hparams/plugin_data.proto.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../../core/node/make-folder.js';
import { mapValues } from '../../core/records.js';
import protobuf from 'protobufjs';

const SCHEMA = `
  syntax = "proto2";
  message Event {
    optional double wallTime = 1;
    optional int64 step = 2;
    optional string fileVersion = 3;
    optional Summary summary = 5;
    optional SessionLog sessionLog = 7;
  }
  message SessionLog { optional int32 status = 1; }
  message Summary { repeated Value value = 1; }
  message Value {
    optional string tag = 1;
    optional float simpleValue = 2;
    optional Tensor tensor = 8;
    optional Metadata metadata = 9;
  }
  message Tensor { optional int32 dtype = 1; repeated string stringVal = 8; }
  message Metadata { optional PluginData pluginData = 1; }
  message PluginData { optional string pluginName = 1; optional bytes content = 2; }
  message HParams { optional SessionStart sessionStartInfo = 3; }
  message SessionStart { map<string, Setting> hparams = 1; }
  message Setting { optional double number = 2; optional string string = 3; optional bool boolean = 4; }
`;
const { root } = protobuf.parse(SCHEMA);
const [EventMessage, HParamsMessage] = ['Event', 'HParams'].map((name) => root.lookupType(name));

const SESSION_START = 1;
const STRING_TENSOR = 7;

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

  /** Drops any points that were written beyond `step`, and gives the settings to the tabs HParams and Text. */
  begin(step: number, settings: Readonly<Record<string, string | number | boolean>>): void {
    const hparams = mapValues(settings, (value) => ({ [typeof value]: value }));
    const content = HParamsMessage.encode({ sessionStartInfo: { hparams } }).finish();
    // The text is Markdown, in which indented lines are shown as they are.
    const text = Object.entries(settings)
      .map(([key, value]) => `${key}: ${value}`)
      .join('\n')
      .replace(/^/gm, '    ');
    const value = [
      { tag: '_hparams_/session_start_info', metadata: { pluginData: { pluginName: 'hparams', content } } },
      {
        tag: 'settings',
        metadata: { pluginData: { pluginName: 'text' } },
        tensor: { dtype: STRING_TENSOR, stringVal: [text] },
      },
    ];
    this.append({ step: step + 1, sessionLog: { status: SESSION_START } });
    this.append({ step, summary: { value } });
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
