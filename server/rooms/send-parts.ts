import type { Response } from 'express';
import { pack } from '../../core/message-pack.js';
import type { RecordingPart } from '../wire.js';

/**
 * Sends each part after its length, as soon as it is made. A slow reader must not keep a place among the server's few
 * simulations, so nothing waits for it. Once the status has been sent, an error can only be the last part.
 */
export async function sendParts(
  response: Response,
  parts: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  explain: (error: Error) => string,
): Promise<void> {
  const send = (part: Uint8Array): void => {
    // The second header keeps nginx from holding the parts back.
    if (!response.headersSent) response.type('application/octet-stream').set('x-accel-buffering', 'no');
    const length = Buffer.alloc(Uint32Array.BYTES_PER_ELEMENT);
    length.writeUInt32LE(part.length);
    response.write(length);
    response.write(part);
  };
  try {
    for await (const part of parts) {
      if (response.destroyed) return;
      send(part);
    }
  } catch (error) {
    if (!response.headersSent) throw error;
    response.locals.error = error;
    send(pack({ frames: [], error: explain(error as Error) } satisfies RecordingPart));
  }
  response.end();
}
