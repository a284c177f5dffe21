import { createContext, destroyContext, domToCanvas } from 'modern-screenshot';
import type { VideoSettings } from '../../server/export/video-settings.js';
import type { MatchDescription } from '../../server/wire.js';
import { element } from '../dom.js';
import type { FrameBuffer } from '../match-view/frame-buffer.js';
import { MatchView, type Layer } from '../match-view/match-view.js';
import type { Director } from '../scene/director.js';
import type { SceneView } from '../scene/scene-view.js';
import { ENCODERS } from './encoders.js';
import './video.css';

/** A video looks like a window of this height, whatever its own. A small one keeps its lettering large enough to read. */
const WINDOW_HEIGHT = 600;
const MIN_SCALE = 0.7;

export interface Footage {
  readonly view: MatchDescription;
  readonly frameBuffer: FrameBuffer;
  readonly layersFor?: (stage: SceneView) => readonly Layer[];
}

interface Filming {
  readonly onPicture: (done: number, total: number) => void;
  readonly signal?: AbortSignal;
  /** A camera to take over, in place of the one in the settings. */
  readonly director?: Director;
}

/** Draws each picture in a match view that is out of sight, however long that takes, and encodes it. */
export async function film(
  { view, frameBuffer, layersFor }: Footage,
  settings: VideoSettings,
  filming: Filming,
): Promise<Blob> {
  const { from, to, width, height, rate, speed } = settings;
  const pictures = Math.floor(((to - from) * rate) / speed + 1e-6) + 1;
  const canvas = element('canvas', { width, height });
  const brush = canvas.getContext('2d', { willReadFrequently: true })!;
  const encoder = await ENCODERS[settings.format](brush, rate, pictures);

  const scale = Math.max(MIN_SCALE, height / WINDOW_HEIGHT);
  const size = { width: width / scale, height: height / scale };
  const holder = document.body.appendChild(element('div', { className: 'film-set', inert: true }));
  Object.assign(holder.style, { width: `${size.width}px`, height: `${size.height}px` });
  const finished = new AbortController();
  try {
    let step = 0;
    const source = () => ({ moment: frameBuffer.at(step), running: false });
    const matchView = new MatchView(holder, view, source, finished.signal, { width, height });
    for (const layer of layersFor?.(matchView.stage) ?? []) matchView.addLayer(layer);
    const scene = matchView.stage.canvas;
    const overlay = await createContext(holder.firstElementChild as HTMLElement, {
      ...size,
      scale,
      font: false,
      filter: (node) => node !== scene && !(node instanceof HTMLElement && !node.checkVisibility()),
    });
    finished.signal.addEventListener('abort', () => destroyContext(overlay));

    for (let picture = 0; picture < pictures; picture++) {
      filming.signal?.throwIfAborted();
      // A quotient of decimals may fall a hair short of a whole step.
      step = (from + (picture * speed) / rate) / view.stepSeconds + 1e-6;
      if (picture === 0) aim(matchView, settings, filming);
      matchView.paint(picture === 0 ? Infinity : speed / rate);
      brush.fillRect(0, 0, width, height);
      brush.drawImage(scene, 0, 0, width, height);
      brush.drawImage(await domToCanvas(overlay), 0, 0, width, height);
      await encoder.add(picture);
      filming.onPicture(picture + 1, pictures);
    }
    return await encoder.finish();
  } finally {
    encoder.close?.();
    finished.abort();
    holder.remove();
  }
}

/** A race picks a camera of its own when it is first drawn, so the choice comes after that. */
function aim(matchView: MatchView, { camera, player = 0 }: VideoSettings, filming: Filming): void {
  const { director } = matchView.stage;
  matchView.paint(0);
  if (filming.director) director.copy(filming.director);
  else Object.assign(director, { mode: camera ?? director.mode, chased: player });
}
