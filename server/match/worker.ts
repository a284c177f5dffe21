// What a MatchPool's threads can do.
import type { MessagePort } from 'node:worker_threads';
import { pack } from '../../core/message-pack.js';
import { inspect, type Bookmark, type Inspected } from './inspection.js';
import { openPlayback, type Playback } from './playback.js';
import { partsToWatch, recordingOf } from './recording.js';
import { decodeReplay } from './replay.js';

export { playLive } from './live.js';
export { playMatch as default } from './play.js';

interface RecordingJob {
  readonly replay: Uint8Array;
  readonly arenas?: string | ReadonlyMap<string, string>;
}

function open({ replay: bytes, arenas }: RecordingJob): Promise<Playback> {
  const replay = decodeReplay(bytes);
  return openPlayback(replay, typeof arenas === 'string' ? arenas : arenas?.get(replay.result.arena));
}

export const record = async (job: RecordingJob): Promise<Uint8Array> => pack(await recordingOf(await open(job)));

export const inspectAt = async (job: RecordingJob & { step: number; from?: Bookmark }): Promise<Inspected> =>
  inspect(await open(job), job.step, job.from);

/** Stops simulating when the other end closes the port. */
export async function recordInParts({ port, ...job }: RecordingJob & { readonly port: MessagePort }): Promise<void> {
  let isWanted = true;
  port.once('close', () => (isWanted = false));
  try {
    for await (const part of partsToWatch(await open(job))) {
      if (!isWanted) return;
      port.postMessage(pack(part));
    }
  } finally {
    port.close();
  }
}
