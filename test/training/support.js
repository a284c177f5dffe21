import { readFileSync } from 'node:fs';
import * as nodeModule from 'node:module';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { fromRoot } from '../support/cli.js';

// Jest refuses the hooks that load a user's TypeScript. Plain JavaScript loads without them.
jest.unstable_mockModule('node:module', () => ({ ...nodeModule, register() {} }));
export const library = await import('../../dist/index.js');
export const { openTask } = await import('../../dist/training/tasks/open-task.js');
export const { Policy } = await import('../../dist/training/policy/policy.js');
export const { policySettings } = await import('../../dist/training/policy/settings.js');

export const HOMING = fromRoot('test/fixtures/training/homing.js');

/** A curriculum on the homing task, in which an iteration is 256 steps. */
export const homing = (...stages) => ({
  name: 'homing',
  defaults: {
    task: HOMING,
    policy: { hidden: [16] },
    environments: 16,
    algorithm: { name: 'ppo', horizon: 16, minibatch: 64, critic: [16], learningRate: 0.01, gamma: 0.9 },
    steps: 1024,
  },
  stages: stages.map((stage, index) => ({ name: `stage${index}`, ...stage })),
});

/** The lines of a run's metrics file, less what depends on the clock. */
export const curveIn = (folder) =>
  readFileSync(join(folder, 'metrics.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) =>
      JSON.parse(line, (key, value) => (['seconds', 'run/stepsPerSecond'].includes(key) ? undefined : value)),
    );
