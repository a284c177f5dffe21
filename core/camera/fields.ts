import { unknownName } from '../errors.js';
import { layOut, type Field, type Layout, type Placed } from '../layout.js';
import type { Camera } from './settings.js';
import { CHANNELS } from './channels.js';

export const COLOURS = CHANNELS.colour.length;

/** The numbers in one picture in colour. */
export const frameSizeOf = ({ width, height }: Pick<Camera, 'width' | 'height'>): number => width * height * COLOURS;

/** The observation of a game that is played from its picture. */
export const frameField = (width: number, height: number): Field => ({
  name: 'frame',
  about: 'The picture, row by row from the top, from 0 to 255',
  shape: [height, width, COLOURS],
  labels: CHANNELS.colour,
  image: true,
});

/** What a player observes with a camera: the arena's fields that it keeps, in the arena's order, and then the image. */
export function layoutThrough(camera: Camera, observation: Layout): Layout {
  const labels = camera.channels.flatMap((channel) => CHANNELS[channel]);
  const shape = [camera.height, camera.width, labels.length];
  const image = { name: 'image', about: 'What the camera sees, row by row from the top', shape, labels, image: true };
  // The image comes last, so this layout cannot grow as its arena's may.
  return layOut([...keptBy(camera, observation).map(({ formerly: _, ...field }) => field), image]);
}

export function keptBy({ keep }: Camera, { fields }: Layout): readonly Placed[] {
  if (keep === 'all') return fields.filter(({ formerly }) => formerly !== 'absent');
  const choices = fields.flatMap((field) => [field, ...entriesOf(field)]);
  const names = choices.map(({ name }) => name);
  const unknown = keep.find((name) => !names.includes(name));
  if (unknown !== undefined) throw unknownName('field for the camera to keep', unknown, names);
  return choices.filter(({ name }) => keep.includes(name));
}

/** Each labelled number of a vector, as a field of its own such as `velocity.z`. */
const entriesOf = ({ name, about, unit, shape, labels = [], offset }: Placed): Placed[] =>
  shape?.length === 1
    ? labels.map((label, index) => ({ name: `${name}.${label}`, about, unit, offset: offset + index, size: 1 }))
    : [];
