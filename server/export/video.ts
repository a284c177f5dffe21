// A video is drawn and encoded by the spectator's own code, in a browser with no window.
import { createReadStream } from 'node:fs';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { InputError } from '../../core/errors.js';
import { pack } from '../../core/message-pack.js';
import { packageFile } from '../../core/node/package-file.js';
import type { Playback } from '../match/playback.js';
import { partsOf } from '../match/recording.js';
import { secondsAt } from '../match/tracker.js';
import { findBrowser, launchBrowser } from './browser.js';
import { Draft } from './draft.js';
import { requireRange, type Watcher } from './range.js';
import type { Studio, StudioPart, VideoFormat, VideoSettings } from './video-settings.js';

export type VideoRequest = Partial<Omit<VideoSettings, 'format'>> & Watcher;

interface Format extends Pick<VideoSettings, 'width' | 'height' | 'rate'> {
  readonly kind: string;
  readonly start: RegExp;
  readonly maxRate: number;
  /** The browser holds the whole file in memory. */
  readonly maxPixels: number;
}

const FORMATS: Record<VideoFormat, Format> = {
  mp4: { kind: 'an MP4 video', start: /^.{4}ftyp/s, width: 1280, height: 720, rate: 30, maxRate: 60, maxPixels: 1e11 },
  // Browsers slow down a GIF of more than 50 pictures a second.
  gif: { kind: 'a GIF', start: /^GIF8/, width: 640, height: 360, rate: 20, maxRate: 50, maxPixels: 1e9 },
  png: { kind: 'a PNG', start: /^.PNG/s, width: 480, height: 360, rate: 4, maxRate: 1000, maxPixels: 5e7 },
};

export const videoFormatOf = (file: string): VideoFormat | undefined =>
  (Object.keys(FORMATS) as VideoFormat[]).find((format) => extname(file).toLowerCase() === `.${format}`);

/** Writes a video, or for a .png a sheet of its pictures. The replay is verified as far as it is shown. */
export async function exportVideo(
  playback: Playback,
  file: string,
  request: VideoRequest = {},
): Promise<VideoSettings & { pictures: number }> {
  const { signal, onProgress, ...asked } = request;
  const settings = settingsOf(playback, videoFormatOf(file)!, asked);
  const executable = findBrowser();
  const { kind, start } = FORMATS[settings.format];
  const draft = await Draft.open(file, kind, start);
  let browser: Browser | undefined;
  const abandon = (): unknown => browser?.close();
  signal?.addEventListener('abort', abandon);
  try {
    browser = await launchBrowser(executable);
    const page = await browser.newPage({ viewport: { width: 64, height: 64 } });
    await page.goto(pathToFileURL(packageFile('dist/video/index.html')).href, { timeout: 0 });
    await sendFrames(page, playback, settings, request);
    let pictures = 0;
    await page.exposeFunction('onPicture', (done: number, total: number) =>
      onProgress?.('pictures', done, (pictures = total)),
    );
    const [download] = await Promise.all([page.waitForEvent('download', { timeout: 0 }), film(page, settings)]);
    for await (const bytes of createReadStream(await download.path())) await draft.write(bytes);
    await draft.finish();
    return { ...settings, pictures: pictures };
  } finally {
    signal?.removeEventListener('abort', abandon);
    await draft.discard();
    await browser?.close();
  }
}

function settingsOf(
  { replay, rules, arena, setup }: Playback,
  format: VideoFormat,
  asked: VideoRequest,
): VideoSettings {
  const usual = FORMATS[format];
  const {
    from = 0,
    to = Infinity,
    width = usual.width,
    height = usual.height,
    rate = usual.rate,
    speed = 1,
    player,
  } = asked;
  const seconds = secondsAt(replay.steps, rules.stepSeconds);
  requireRange(asked, seconds);
  const camera = asked.camera ?? (player === undefined ? undefined : 'close');
  const settings = {
    format,
    from,
    to: Math.min(to, seconds),
    width,
    height,
    rate,
    speed,
    camera,
    player,
    drawings: asked.drawings,
  };
  if (asked.drawings && !replay.debug) throw new InputError('This replay holds no drawings.');

  const players = arena.scene(setup).bodies.filter((body) => body.player !== undefined).length;
  if (player !== undefined && camera !== 'chase' && camera !== 'close')
    throw new InputError(`The camera ${camera} follows no player. Choose chase or close.`);
  if (camera === 'chase' && players === 0) throw new InputError(`${arena.id} has no player to chase.`);
  if (player !== undefined && player >= Math.max(1, players))
    throw new InputError(`There is no player ${player}. They are numbered from 0 to ${Math.max(0, players - 1)}.`);
  if (format === 'mp4' && (width % 2 !== 0 || height % 2 !== 0))
    throw new InputError(`The width and height of an MP4 must be even, which ${width}x${height} are not.`);
  if (rate > usual.maxRate) throw new InputError(`A .${format} has at most ${usual.maxRate} pictures a second.`);
  const longest = (usual.maxPixels / (width * height) / rate) * speed;
  if (settings.to - from > longest) {
    throw new InputError(
      `A .${format} of this size and rate holds at most ${longest.toFixed(1)} s of play. Choose a range with --from and --to, or lower --rate or --size.`,
    );
  }
  return settings;
}

/** Of the frames before the range, the picture needs only those with events, for a goal's banner, or with lap times. */
async function sendFrames(
  page: Page,
  playback: Playback,
  { from, to, drawings }: VideoSettings,
  { signal, onProgress }: Watcher,
): Promise<void> {
  const { replay, rules } = playback;
  const [first, last] = [
    Math.floor(from / rules.stepSeconds),
    Math.min(Math.ceil(to / rules.stepSeconds), replay.steps),
  ];
  for await (const part of partsOf(playback)) {
    signal?.throwIfAborted();
    const frames = part.frames.filter(
      ({ step, events, timing }) => step <= last && (step >= first || events.length > 0 || timing),
    );
    const debug = part.view && drawings ? replay.debug : undefined;
    const packed = Buffer.from(pack({ view: part.view, frames, debug } satisfies StudioPart)).toString('base64');
    await page.evaluate((text) => (globalThis as unknown as Studio).addPart(text), packed);
    const { step } = part.frames.at(-1)!;
    onProgress?.('steps', Math.min(step, last), last);
    if (step >= last) return;
  }
}

async function film(page: Page, settings: VideoSettings): Promise<void> {
  const problem = await page.evaluate((asked) => (globalThis as unknown as Studio).download(asked), settings);
  if (problem) throw new InputError(`The browser cannot make the video: ${problem}`);
}
