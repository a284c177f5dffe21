import { crc32, deflateSync } from 'node:zlib';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** Eight bits a sample, in colour, and not interlaced. */
const EIGHT_BIT_COLOUR = Buffer.of(8, 2, 0, 0, 0);
const [GAP, GAP_GREY] = [2, 128];

function word(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type, ...parts) {
  const body = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([word(body.length - type.length), body, word(crc32(body))]);
}

/** A PNG of rows of equally large frames, `zoom` times their size. A short row ends in grey. */
export function contactSheet(rows, width, height, zoom) {
  const [across, down] = [width * zoom + GAP, height * zoom + GAP];
  const [sheetWidth, sheetHeight] = [across * Math.max(...rows.map(({ length }) => length)), down * rows.length];
  // Each line starts with its filter, which is none.
  const lines = Array.from({ length: sheetHeight }, () => Buffer.alloc(1 + 3 * sheetWidth, GAP_GREY).fill(0, 0, 1));
  const paste = (pixels, left, top) => {
    for (let y = 0; y < height * zoom; y++) {
      for (let x = 0; x < width * zoom; x++) {
        const at = 3 * (Math.floor(y / zoom) * width + Math.floor(x / zoom));
        lines[top + y].set(pixels.subarray(at, at + 3), 1 + 3 * (left + x));
      }
    }
  };
  rows.forEach((frames, row) => frames.forEach((pixels, column) => paste(pixels, column * across, row * down)));
  const header = chunk('IHDR', word(sheetWidth), word(sheetHeight), EIGHT_BIT_COLOUR);
  return Buffer.concat([SIGNATURE, header, chunk('IDAT', deflateSync(Buffer.concat(lines))), chunk('IEND')]);
}
