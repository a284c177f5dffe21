import type { Arena } from '../../../core/arena.js';
import { CONTROL_SECONDS } from './spider/anatomy.js';
import { ACTION, OBSERVATION } from './layout.js';
import { maxSteps, terrainOptions, type TerrainOptions } from './options.js';
import { terrainScene } from './scene.js';
import { Terrain } from './simulation.js';

export const terrain: Arena<TerrainOptions, Terrain> = {
  id: 'terrain-v1',
  options: terrainOptions,
  sidesOption: 'teams',
  rules: (options) => ({
    teams: Array<number>(options.teams).fill(options.players),
    stepSeconds: CONTROL_SECONDS,
    maxSteps: maxSteps(options),
    observation: OBSERVATION,
    action: ACTION,
  }),
  scene: terrainScene,
  create: (setup) => new Terrain(setup),
};
