import type { Arena } from '../../../core/arena.js';
import { ACTION, OBSERVATION } from './layout.js';
import { battleOptions, maxSteps, STEP_SECONDS, type BattleOptions } from './options.js';
import { battleScene } from './scene.js';
import { Battle } from './simulation.js';

export const battle: Arena<BattleOptions, Battle> = {
  id: 'battle-v1',
  options: battleOptions,
  sidesOption: 'teams',
  rules: (options) => ({
    teams: Array<number>(options.teams).fill(options.players),
    stepSeconds: STEP_SECONDS,
    maxSteps: maxSteps(options),
    observation: OBSERVATION,
    action: ACTION,
  }),
  scene: ({ options }) => battleScene(options),
  create: (setup) => new Battle(setup),
};
