import type { ActionField, Placed } from '../../core/layout.js';
import type { Readings } from '../../server/wire.js';
import { element } from '../dom.js';

/** A field with more numbers than this is folded away at first. */
const MOST_SHOWN = 24;
const BRIGHTEST = 255;

type AnyField = Placed & Pick<ActionField, 'choices'>;

const figure = (value: number): string => String(Number(value.toFixed(Math.abs(value) < 100 ? 2 : 0)));

/** One player's fields, by name. `unfolded` has the long ones that the visitor has opened. */
export function readingsList({ layout, values }: Readings, player: number, unfolded: Set<string>): HTMLElement {
  const all = new Float32Array(Uint8Array.from(values).buffer, player * layout.size * Float32Array.BYTES_PER_ELEMENT);
  const entries = layout.fields.flatMap((field: AnyField) => {
    const { name, about, unit, offset, size } = field;
    const numbers = all.subarray(offset, offset + size);
    const term = element('dt', { title: unit ? `${about} (${unit})` : about }, name);
    if (field.image) return [term, element('dd', {}, pictureOf(field, numbers))];
    if (size <= MOST_SHOWN) return [term, element('dd', {}, ...linesOf(field, numbers))];
    const summary = element('summary', {}, `${size} numbers`);
    const fold = element('details', { open: unfolded.has(name) }, summary, ...linesOf(field, numbers));
    fold.ontoggle = () => unfolded[fold.open ? 'add' : 'delete'](name);
    return [term, element('dd', {}, fold)];
  });
  return element('dl', {}, ...entries);
}

/** A line for each row. */
function linesOf({ shape, labels, choices }: AnyField, numbers: Float32Array): HTMLElement[] {
  const width = shape?.at(-1) || 1;
  const entry = (value: number, index: number): HTMLElement =>
    element('span', {}, labels && element('i', {}, `${labels[index]} `), choices?.[value] ?? figure(value), ' ');
  return Array.from({ length: numbers.length / width }, (_, row) =>
    element('p', {}, ...Array.from(numbers.subarray(row * width, (row + 1) * width), entry)),
  );
}

/** The picture's colours if it has them, and otherwise its first channel in grey. */
function pictureOf({ shape = [], labels = [] }: AnyField, numbers: Float32Array): HTMLElement {
  const [height, width, channels] = shape;
  const red = labels.indexOf('red');
  const shown = red >= 0 ? [red, red + 1, red + 2] : [0, 0, 0];
  const largest = numbers.reduce(
    (most, value, at) => (shown.includes(at % channels) ? Math.max(most, value) : most),
    0,
  );
  const white = red < 0 ? largest : largest > 1 ? BRIGHTEST : 1;
  const picture = new ImageData(width, height);
  picture.data.fill(BRIGHTEST);
  for (let pixel = 0; pixel < width * height; pixel++) {
    shown.forEach(
      (channel, at) => (picture.data[4 * pixel + at] = (BRIGHTEST * numbers[pixel * channels + channel]) / white),
    );
  }
  const canvas = element('canvas', { width, height, role: 'img', ariaLabel: 'What it saw' });
  canvas.getContext('2d')!.putImageData(picture, 0, 0);
  return canvas;
}
