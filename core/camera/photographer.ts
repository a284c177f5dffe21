import type { Arena, Options, Setup, Simulation } from '../arena.js';
import { POSE_SIZE } from '../scene.js';
import { develop } from './develop.js';
import { lightOf } from './light.js';
import { modelOf, type RasterScene } from './model.js';
import { Raster } from './raster.js';
import { Renderer } from './renderer.js';
import type { Camera } from './settings.js';
import { Viewpoint } from './viewpoint.js';

/** A raster holds nothing between pictures, so all the games that one camera films share it. */
const rasters = new WeakMap<Camera, Raster>();
/** By options, and then by arena and loadouts. */
const models = new WeakMap<Options, Map<string, RasterScene>>();

/** A model costs more than a short episode, so it is kept for the next unless its scene asked for the seed. */
function modelFor(arena: Arena, setup: Setup): RasterScene {
  const key = `${arena.id} ${setup.loadouts}`;
  const kept = models.get(setup.options) ?? new Map<string, RasterScene>();
  if (kept.has(key)) return kept.get(key)!;
  let isSeeded = false;
  const watched = {
    ...setup,
    get seed(): number {
      isSeeded = true;
      return setup.seed;
    },
  };
  const model = modelOf(arena.scene(watched));
  if (!isSeeded) models.set(setup.options, kept.set(key, model));
  return model;
}

/** Takes pictures of one game with one camera, for any of its players. */
export class Photographer {
  private readonly poses: Float32Array;
  private readonly viewpoint: Viewpoint;
  private readonly raster: Raster;
  private readonly renderer: Renderer;

  constructor(
    arena: Arena,
    setup: Setup,
    private readonly game: Pick<Simulation, 'poses'>,
    private readonly camera: Camera,
  ) {
    const { width, height, samples, light } = camera;
    const model = modelFor(arena, setup);
    this.poses = new Float32Array(model.bodies.length * POSE_SIZE);
    this.viewpoint = new Viewpoint(camera, model.scene);
    this.raster = rasters.get(camera) ?? new Raster(width * samples, height * samples);
    rasters.set(camera, this.raster);
    this.renderer = new Renderer(model, this.viewpoint, lightOf(light, setup.seed), this.raster);
  }

  /** Writes `[height, width, channels]` numbers, starting at `offset`. */
  shoot(player: number, into: Float32Array, offset = 0): void {
    const { poses, viewpoint } = this;
    this.game.poses(poses);
    viewpoint.follow(player, poses);
    this.renderer.draw(poses);
    develop(this.raster, this.camera, viewpoint.setback, into, offset);
  }
}
