// The page in which `replay export` makes a video. The command gives it the frames, and takes its download.
import { unpack } from 'msgpackr';
import type { Studio, StudioPart } from '../../server/export/video-settings.js';
import type { MatchDescription } from '../../server/wire.js';
import { fromBase64 } from '../base64.js';
import { download, messageOf } from '../dom.js';
import { Drawings } from '../inspect/drawings.js';
import { BotMarks } from '../inspect/marks.js';
import { FrameBuffer } from '../match-view/frame-buffer.js';
import { film, type Footage } from './film.js';

const studio = globalThis as unknown as Studio;
const frameBuffer = new FrameBuffer();
let view: MatchDescription;
let debug: StudioPart['debug'];

studio.addPart = (packed) => {
  const part: StudioPart = unpack(fromBase64(packed));
  view ??= part.view!;
  debug ??= part.debug;
  for (const frame of part.frames) frameBuffer.add(frame);
};

studio.download = async (settings) => {
  try {
    const bots = await Promise.all((debug ?? []).map(BotMarks.open));
    const footage: Footage = {
      view,
      frameBuffer,
      layersFor: (stage) => (debug ? [new Drawings(bots, view, stage)] : []),
    };
    download(await film(footage, settings, { onPicture: studio.onPicture }), `video.${settings.format}`);
  } catch (error) {
    return messageOf(error);
  }
};
