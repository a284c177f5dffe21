// Images as observations. Whoever looks chooses the camera, so one game serves bots that see and bots that do not.
import type { Arena, Setup, Simulation } from '../arena.js';
import { layOut } from '../layout.js';
import { keptBy } from './fields.js';
import { Photographer } from './photographer.js';
import type { Camera } from './settings.js';

export type Observer = Pick<Simulation, 'observe'>;

/** One game, as it is observed with any camera or none. */
export class CameraObservers {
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
    if (game.through) return game.through(camera);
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
