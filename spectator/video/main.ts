// The page in which `replay export` makes a video. The command gives it the frames, and takes its download.
import { unpack } from 'msgpackr';
import type { Studio } from '../../server/export/video-settings.js';
import type { MatchDescription, RecordingPart } from '../../server/wire.js';
import { download, messageOf } from '../dom.js';
import { FrameBuffer } from '../match-view/frame-buffer.js';
import { film } from './film.js';

const studio = globalThis as unknown as Studio;
const frameBuffer = new FrameBuffer();
let view: MatchDescription;

studio.addPart = (packed) => {
  const part: RecordingPart = unpack(Uint8Array.from(atob(packed), (character) => character.charCodeAt(0)));
  view ??= part.view!;
  for (const frame of part.frames) frameBuffer.add(frame);
};

studio.download = (settings) =>
  film({ view, frameBuffer }, settings, { onPicture: studio.onPicture })
    .then((file) => void download(file, `video.${settings.format}`))
    .catch(messageOf);
