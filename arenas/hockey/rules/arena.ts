import type { Arena } from '../../../core/arena.js';
import { KART_ACTION, KART_MODELS } from '../../../core/bodies/kart-model.js';
import { withScenarios } from '../../../core/scenario/scenario.js';
import { observationFields } from './observation.js';
import { hockeyOptions, maxSteps, STEP_SECONDS, type HockeyOptions } from './options.js';
import { hockeyScene } from './scene.js';
import { HockeySimulation } from './simulation.js';
import { staging } from './staging.js';

const arena: Arena<HockeyOptions, HockeySimulation> = {
  id: 'hockey-v1',
  options: hockeyOptions,
  loadouts: Object.keys(KART_MODELS),
  rules: (options) => ({
    teams: [options.players, options.players],
    stepSeconds: STEP_SECONDS,
    maxSteps: maxSteps(options),
    observation: observationFields(options),
    action: KART_ACTION,
  }),
  scene: ({ options }) => hockeyScene(options),
  create: (setup) => new HockeySimulation(setup),
};

export const hockey = withScenarios(arena, staging);
