// What a MatchPool's threads can do.
import { pack } from '../../common/message-pack.js';
import { playMatch, type PlayedMatch } from './play.js';
import { openPlayback } from './playback.js';
import { recordingOf } from './recording.js';
import { decodeReplay } from './replay.js';
import type { MatchSpec } from './spec.js';

export { playLive } from './live.js';

export default function play(spec: MatchSpec): Promise<PlayedMatch> {
  return playMatch(spec);
}

export async function record({
  replay,
  arenaSource,
}: {
  replay: Uint8Array;
  arenaSource?: string;
}): Promise<Uint8Array> {
  return pack(await recordingOf(await openPlayback(decodeReplay(replay), arenaSource)));
}
