// What a MatchPool's threads can do.
import { pack } from '../../core/message-pack.js';
import { openPlayback } from './playback.js';
import { recordingOf } from './recording.js';
import { decodeReplay } from './replay.js';

export { playLive } from './live.js';
export { playMatch as default } from './play.js';

export async function record(job: {
  replay: Uint8Array;
  arenas?: string | ReadonlyMap<string, string>;
}): Promise<Uint8Array> {
  const replay = decodeReplay(job.replay);
  const source = typeof job.arenas === 'string' ? job.arenas : job.arenas?.get(replay.result.arena);
  return pack(await recordingOf(await openPlayback(replay, source)));
}
