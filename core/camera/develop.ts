// From a raster's samples to an image's numbers.
import { CHANNELS } from './channels.js';
import type { Raster } from './raster.js';
import type { Camera } from './settings.js';

/** Red and blue, each with room above it for the sum of a pixel's samples. */
const RED_AND_BLUE = 0xff00ff;
const GREEN = 0xff00;

const depthOf = ({ channels }: Camera): number =>
  channels.reduce((depth, channel) => depth + CHANNELS[channel].length, 0);

/** Writes an image row by row from the top, with a pixel's channels side by side. It uses the raster up. */
export function develop(raster: Raster, camera: Camera, setback: number, into: Float32Array, offset: number): void {
  const { width, height, samples, channels, range } = camera;
  if (samples > 1) shrink(raster, camera);
  const { colours, ids, nearness } = raster;
  const [pixels, stride] = [width * height, depthOf(camera)];
  for (const channel of channels) {
    if (channel === 'colour') {
      for (let pixel = 0, at = offset; pixel < pixels; pixel++, at += stride) {
        const colour = colours[pixel];
        into[at] = colour & 0xff;
        into[at + 1] = (colour >> 8) & 0xff;
        into[at + 2] = colour >> 16;
      }
    } else if (channel === 'grey') {
      for (let pixel = 0, at = offset; pixel < pixels; pixel++, at += stride) into[at] = greyOf(colours[pixel]);
    } else if (channel === 'depth') {
      for (let pixel = 0, at = offset; pixel < pixels; pixel++, at += stride) {
        into[at] = Math.min(1 / nearness[pixel] - setback, range);
      }
    } else {
      for (let pixel = 0, at = offset; pixel < pixels; pixel++, at += stride) into[at] = ids[pixel];
    }
    offset += CHANNELS[channel].length;
  }
}

/** The luma of ITU-R BT.601, in 256ths. */
const greyOf = (colour: number): number =>
  (77 * (colour & 0xff) + 150 * ((colour >> 8) & 0xff) + 29 * (colour >> 16) + 128) >> 8;

/** Leaves one value for each pixel at the start of each array: the mean colour, and the nearest sample's depth and id. */
function shrink({ colours, ids, nearness }: Raster, { width, height, samples }: Camera): void {
  const rowLength = width * samples;
  const share = 1 / (samples * samples);
  for (let row = 0, pixel = 0; row < height; row++) {
    for (let corner = row * samples * rowLength, last = corner + rowLength; corner < last; corner += samples, pixel++) {
      let redAndBlue = 0;
      let green = 0;
      let nearest = corner;
      for (let first = corner; first < corner + samples * rowLength; first += rowLength) {
        for (let at = first; at < first + samples; at++) {
          redAndBlue += colours[at] & RED_AND_BLUE;
          green += colours[at] & GREEN;
          if (nearness[at] > nearness[nearest]) nearest = at;
        }
      }
      const red = (redAndBlue & 0xffff) * share + 0.5;
      colours[pixel] = red | (((green >> 8) * share + 0.5) << 8) | (((redAndBlue >> 16) * share + 0.5) << 16);
      ids[pixel] = ids[nearest];
      nearness[pixel] = nearness[nearest];
    }
  }
}
