import { expect, test } from '@jest/globals';
import { shuffle } from '../../dist/mocap/repertoire/shuffle.js';
import { resolveStages } from '../../dist/training/curriculum/resolve.js';
import { parseCurriculum } from '../../dist/training/curriculum/parse.js';
import { readSource } from '../../dist/training/curriculum/source.js';
import { engine } from '../engine/support.js';
import { scratchFolder } from '../support/cli.js';
import { library } from '../training/support.js';
import { clipFile } from './support.js';

const clips = clipFile(scratchFolder().path('own.tlclips'), [shuffle({ left: 0, ahead: 0.3, turn: 0.5 }, 2)]);

test.each([
  ['gets up', { task: 'humanoid/get-up' }, 'success'],
  ['survives a shove', { task: 'humanoid/track', options: { clips, seconds: 4 }, starts: { shoved: 1 } }, 'completion'],
  [
    'steps and turns',
    { task: 'humanoid/track', options: { clips, speed: 0.6, seconds: 6 }, starts: { sequence: 1 } },
    'completion',
  ],
])('motor %s', async (_, request, metric) => {
  const { metrics } = await library.evaluate({ ...request, agent: 'motor', episodes: 6 });
  expect(metrics[metric]).toBeGreaterThan(0.6);
});

test('an option that is set for a whole curriculum goes to the stages that have it', async () => {
  const { stages, ...rest } = parseCurriculum(readSource('football-motor'), { clips });
  const two = stages.filter(({ name }) => ['rise', 'follow'].includes(name));
  const resolvedStages = await resolveStages({ ...rest, stages: two }, engine);
  expect(resolvedStages.map(({ task }) => task.options.clips)).toEqual([undefined, clips]);
});
