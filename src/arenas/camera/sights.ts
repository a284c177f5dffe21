// Images as observations. Whoever looks chooses the camera, so one game serves bots that see and bots that do not.
import { unknownName } from '../../common/errors.js';
import type { Arena, Setup, Simulation } from '../arena.js';
import { layOut, type Layout, type Placed } from '../layout.js';
import { Photographer } from './photographer.js';
import { CHANNELS, type Camera } from './settings.js';

export type Observer = Pick<Simulation, 'observe'>;

/** What a player observes with a camera: the arena's fields that it keeps, in the arena's order, and then the image. */
export function layoutThrough(camera: Camera, observation: Layout): Layout {
  const labels = camera.channels.flatMap((channel) => CHANNELS[channel]);
  const shape = [camera.height, camera.width, labels.length];
  const image = { name: 'image', about: 'What the camera sees, row by row from the top', shape, labels, image: true };
  return layOut([...keptBy(camera, observation), image]);
}

function keptBy({ keep }: Camera, { fields }: Layout): readonly Placed[] {
  if (keep === 'all') return fields;
  const names = fields.map(({ name }) => name);
  const unknown = keep.find((name) => !names.includes(name));
  if (unknown !== undefined) throw unknownName('field for the camera to keep', unknown, names);
  return fields.filter(({ name }) => keep.includes(name));
}

/** One game, as it is observed with any camera or none. */
export class Sights {
  private readonly observers = new Map<Camera, Observer>();

  constructor(
    private readonly arena: Arena,
    private readonly setup: Setup,
    private readonly game: Simulation,
  ) {}

  through(camera: Camera | undefined): Observer {
    if (!camera) return this.game;
    if (!this.observers.has(camera)) this.observers.set(camera, this.observerWith(camera));
    return this.observers.get(camera)!;
  }

  private observerWith(camera: Camera): Observer {
    const { arena, setup, game } = this;
    const photographer = new Photographer(arena, setup, game, camera);
    if (camera.keep.length === 0) return { observe: (player, into, at) => photographer.shoot(player, into, at) };
    const layout = layOut(arena.rules(setup.options).observation);
    const kept = keptBy(camera, layout);
    const all = new Float32Array(layout.size);
    return {
      observe(player, into, at) {
        game.observe(player, all, 0);
        for (const { offset, size } of kept) for (let i = 0; i < size; i++) into[at++] = all[offset + i];
        photographer.shoot(player, into, at);
      },
    };
  }
}
