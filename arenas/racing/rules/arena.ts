import type { Arena } from '../../../core/arena.js';
import { withScenarios } from '../../../core/scenario/scenario.js';
import { CAR_ACTION } from './car-model.js';
import { OBSERVATION } from './observation.js';
import { maxSteps, racingOptions, STEP_SECONDS, type RacingOptions } from './options.js';
import { racingScene } from './scene.js';
import { Race } from './simulation.js';
import { staging } from './staging.js';

const arena: Arena<RacingOptions, Race> = {
  id: 'racing-v1',
  options: racingOptions,
  // Loaded on demand, since a report's page has the arena too and reads no file.
  assets: { track: async (bytes) => (await import('./circuit/file.js')).readCircuit(bytes) },
  sidesOption: 'teams',
  rules: (options) => ({
    teams: Array(options.teams).fill(options.players),
    stepSeconds: STEP_SECONDS,
    maxSteps: maxSteps(options),
    observation: OBSERVATION,
    action: CAR_ACTION,
  }),
  scene: racingScene,
  create: (setup) => new Race(setup),
};

export const racing = withScenarios(arena, staging);
