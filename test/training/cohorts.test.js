import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { withCritic } from '../../dist/training/algorithms/critic.js';
import { initialWeights } from '../../dist/training/engine/parameters.js';
import { Policy } from '../../dist/training/policy/policy.js';
import { policySettings } from '../../dist/training/policy/settings.js';
import { Rollouts } from '../../dist/training/rollouts/rollouts.js';
import { openTask } from '../../dist/training/tasks/open-task.js';

const folder = mkdtempSync(join(tmpdir(), 'touchline-cohorts-'));
const rollouts = new Rollouts(1);
afterAll(async () => {
  await rollouts.close();
  rmSync(folder, { recursive: true });
});

function taskWith(cohort) {
  const file = join(folder, `cohort-${cohort}.mjs`);
  const shipped = new URL('../../dist/arenas/terrain/tasks/tasks.js', import.meta.url);
  writeFileSync(file, `import { run } from '${shipped}';\nexport default { ...run, cohort: ${cohort} };\n`);
  return file;
}

/** The second rollout, which begins amid episodes and with the frames that the first left. */
async function rolloutWith(cohort, horizon = 6) {
  const request = { task: taskWith(cohort), options: { seconds: horizon / 30 }, seed: 3 };
  const policy = new Policy(await openTask({ task: 'terrain/run' }), policySettings.parse({ frames: 2 }));
  const networks = withCritic(policy, [8]);
  const order = { actor: networks.actor(initialWeights(networks.parameters, 0)), horizon, next: ['value'] };
  await rollouts.begin([{ ...request, opponents: Array(12).fill('idle') }]);
  await rollouts.collect(order, true);
  const { columns, next, episodes, rewards, truncated } = await rollouts.collect(order, false);
  const arrays = [...Object.values(columns), next.value, rewards, truncated];
  return { arrays: arrays.map((array) => [...array]), metrics: episodes.map(({ metrics }) => metrics) };
}

test('a rollout is the same in cohorts as with all environments together', async () => {
  const together = await rolloutWith(undefined);
  expect(together.metrics).toHaveLength(24);
  expect(await rolloutWith(8)).toEqual(together);
});

test('so is one whose steps are too many to be recorded in one run', async () => {
  expect(await rolloutWith(8, 130)).toEqual(await rolloutWith(undefined, 130));
});

test.each([0, 1.5])('a cohort of %d is refused', async (cohort) => {
  await expect(rolloutWith(cohort)).rejects.toThrow('must be a whole number from 1');
});
