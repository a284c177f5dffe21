import { Packr } from 'msgpackr';

// No record extension, and nil for undefined, so that any language can read what we write.
const packr = new Packr({ useRecords: false, variableMapSize: true, encodeUndefinedAsNil: true });

/** Copies, because msgpackr returns a view of one large buffer, all of which a worker's port would clone. */
export const pack = (value: unknown): Uint8Array => new Uint8Array(packr.pack(value));

export const unpack = <Value = unknown>(bytes: Uint8Array): Value => packr.unpack(bytes);

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** Copies, because the bytes need not be aligned. */
export const floatsOf = (bytes: Uint8Array): Float32Array => new Float32Array(new Uint8Array(bytes).buffer);
