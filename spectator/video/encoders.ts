import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
} from 'mediabunny';
import type { VideoFormat } from '../../server/export/video-settings.js';

export interface Encoder {
  /** Takes what the canvas shows as the picture of this number. */
  add(picture: number): void | Promise<void>;
  finish(): Blob | Promise<Blob>;
  close?(): void;
}

type OpenEncoder = (brush: CanvasRenderingContext2D, rate: number, pictures: number) => Encoder | Promise<Encoder>;

const mp4: OpenEncoder = async ({ canvas }, frameRate) => {
  if (!isSecureContext)
    throw new Error('A browser makes an MP4 only on localhost or over HTTPS. It can make a GIF here.');
  const { width, height } = canvas;
  // H.264 plays in the most places, but not every browser is built with an encoder for it.
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'av1'], { width, height });
  if (!codec) throw new Error(`This browser has no encoder for an MP4 of ${width}x${height}. It can make a GIF.`);
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: 'in-memory' }), target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate: QUALITY_HIGH });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  return {
    add: (picture) => source.add(picture / frameRate, 1 / frameRate),
    finish: () => output.finalize().then(() => new Blob([output.target.buffer!], { type: 'video/mp4' })),
    close: () => void (output.state === 'started' && output.cancel()),
  };
};

const GIF_COLOURS = 256;

const gif: OpenEncoder = (brush, rate) => {
  const { width, height } = brush.canvas;
  const encoder = GIFEncoder();
  // A GIF counts in hundredths of a second. Rounding each picture's start keeps the whole in time.
  const startOf = (picture: number): number => 10 * Math.round((100 * picture) / rate);
  return {
    add(picture) {
      const { data } = brush.getImageData(0, 0, width, height);
      const palette = quantize(data, GIF_COLOURS);
      const delay = startOf(picture + 1) - startOf(picture);
      encoder.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
    },
    finish() {
      encoder.finish();
      return new Blob([encoder.bytes()], { type: 'image/gif' });
    },
  };
};

/** A sheet is about twice as wide as it is high, and is read row by row. */
const png: OpenEncoder = ({ canvas }, _, pictures) => {
  const { width, height } = canvas;
  const rows = Math.max(1, Math.round(Math.sqrt((pictures * width) / (2 * height))));
  const columns = Math.ceil(pictures / rows);
  const sheet = new OffscreenCanvas(columns * width, Math.ceil(pictures / columns) * height);
  const brush = sheet.getContext('2d')!;
  return {
    add: (picture) => brush.drawImage(canvas, (picture % columns) * width, Math.floor(picture / columns) * height),
    finish: () => sheet.convertToBlob(),
  };
};

export const ENCODERS: Record<VideoFormat, OpenEncoder> = { mp4, gif, png };
