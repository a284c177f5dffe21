// Our own hosts are spoken to in binary, to spare both ends the JSON: a kind, a payload's length, and the payload.
// python/touchline/channel.py reads and writes the same frames.

/**
 * Any kind from `firstTurn` up is observations too, which are also in the mailbox, where their answer is looked for.
 * It is the number of their turn.
 */
export const QUESTION = { seat: 1, observations: 2, end: 3, firstTurn: 4 } as const;
/** The payload of `actions` is the floats of all players, end to end. */
export const ANSWER = { json: 1, actions: 2 } as const;
export const HEADER_BYTES = 8;

/** Our hosts talk on a descriptor of their own, which leaves the standard ones to the user's code. */
export const HOST_DESCRIPTOR = 3;

export function frame(kind: number, payload: ArrayBufferView = new Uint8Array(0)): Buffer {
  const bytes = Buffer.allocUnsafe(HEADER_BYTES + payload.byteLength);
  bytes.writeUInt32LE(kind, 0);
  bytes.writeUInt32LE(payload.byteLength, 4);
  bytes.set(new Uint8Array(payload.buffer, payload.byteOffset, payload.byteLength), HEADER_BYTES);
  return bytes;
}

export const jsonFrame = (kind: number, value: unknown): Buffer => frame(kind, Buffer.from(JSON.stringify(value)));

/** Of the frame that starts at `at`. */
export const payloadBytesOf = (bytes: Buffer, at: number): number => bytes.readUInt32LE(at + 4);
