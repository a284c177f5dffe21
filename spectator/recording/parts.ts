import type { RecordingPart } from '../../server/wire.js';
import { pathOf } from '../addresses.js';
import { call, messagePack, SERVER_GONE } from '../api.js';

const LENGTH_BYTES = Uint32Array.BYTES_PER_ELEMENT;

/** A recording's parts, each as soon as the server has simulated it. */
export async function* fetchParts(id: string, signal: AbortSignal): AsyncGenerator<RecordingPart> {
  const response = await call(pathOf('recordings', id, 'parts'), { signal });
  const take = takerOf(response.body!.getReader());
  for (let length; (length = await take(LENGTH_BYTES));) {
    const part = await take(new DataView(length.buffer).getUint32(0, true));
    if (!part) throw new Error(SERVER_GONE);
    yield messagePack.unpack(part);
  }
}

/** Returns what takes so many bytes from a stream, or nothing if it ends first. */
function takerOf(reader: ReadableStreamDefaultReader<Uint8Array>): (count: number) => Promise<Uint8Array | undefined> {
  let unread: Uint8Array = new Uint8Array();
  return async (count) => {
    const bytes = new Uint8Array(count);
    for (let filled = 0; ;) {
      const piece = unread.subarray(0, count - filled);
      bytes.set(piece, filled);
      unread = unread.subarray(piece.length);
      if ((filled += piece.length) === count) return bytes;
      const { value } = await reader.read().catch((cause: unknown) => {
        throw new Error(SERVER_GONE, { cause });
      });
      if (!value) return undefined;
      unread = value;
    }
  };
}
