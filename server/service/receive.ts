import { writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { MAX_BUNDLE_BYTES } from '../../agents/bundles/limits.js';
import { inMebibytes } from '../../core/sizes.js';
import { Refusal } from '../rooms/access.js';

/** A sender whose network has gone must not block the name's next upload for long. */
const MAX_SILENCE_MS = 30_000;

function requireRoomFor(bytes: number): void {
  if (bytes <= MAX_BUNDLE_BYTES) return;
  throw new Refusal(413, `The file is larger than the limit of ${inMebibytes(MAX_BUNDLE_BYTES)}.`);
}

async function* chunksOf(request: IncomingMessage): AsyncGenerator<Buffer> {
  let bytes = 0;
  // Destroying the request would also close the socket that the refusal goes back on.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    requireRoomFor((bytes += chunk.length));
    yield chunk;
  }
}

/** Writes an upload to a file, so that those which wait for their turn take no memory. */
export async function receive(request: IncomingMessage, file: string): Promise<void> {
  const { socket } = request;
  requireRoomFor(Number(request.headers['content-length'] ?? 0));
  socket.setTimeout(MAX_SILENCE_MS);
  try {
    await writeFile(file, chunksOf(request));
  } catch (error) {
    throw socket.destroyed ? new Refusal(400, 'The connection was lost before the whole file had arrived.') : error;
  } finally {
    socket.setTimeout(0);
    request.resume();
  }
}
