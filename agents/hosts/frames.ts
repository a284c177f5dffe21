// Questions to our own hosts are binary, to spare both ends the JSON: a kind, a payload's length, and the payload.
// python/touchline/host.py reads the same frames.

export const FRAME = { seat: 1, observations: 2, end: 3 } as const;
export const HEADER_BYTES = 8;

export function frame(kind: number, payload: ArrayBufferView = new Uint8Array(0)): Buffer {
  const bytes = Buffer.allocUnsafe(HEADER_BYTES + payload.byteLength);
  bytes.writeUInt32LE(kind, 0);
  bytes.writeUInt32LE(payload.byteLength, 4);
  bytes.set(new Uint8Array(payload.buffer, payload.byteOffset, payload.byteLength), HEADER_BYTES);
  return bytes;
}
