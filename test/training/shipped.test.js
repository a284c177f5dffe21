import { expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { evaluate } from '../../dist/index.js';
import { parseCurriculum } from '../../dist/training/curriculum/parse.js';
import { readSource } from '../../dist/training/curriculum/source.js';
import { policySettings } from '../../dist/training/policy/settings.js';
import { fromRoot } from '../support/cli.js';

test.each([
  ['hockey/champion', 'hockey-champion'],
  ['hockey/reinforce', 'hockey-reinforce'],
  ['hockey/pixel-keeper', 'hockey-keeper'],
  ['racing/champion', 'racing'],
  ['terrain/spider', 'terrain'],
  ['maze/champion', 'maze-champion'],
  ['maze/dreamer', 'maze-dream'],
  ['racing/pixel-driver', 'racing-clone'],
  ['battle/pixel-fighter', 'battle-fighter'],
  ['humanoid/motor', 'football-motor'],
  ['drill/drills', 'football-drills'],
  ['drill/skills', 'football-skills'],
  ['football/champion', 'football-team'],
])('%s has been through every stage of its curriculum', (name, curriculum) => {
  const { training } = readBuild(fromRoot(`builds/${name}`));
  const { stages } = parseCurriculum(readSource(curriculum));
  const { policy, from } = stages.findLast((stage) => stage.policy);
  // A decoder brings its own layers.
  if (from !== 'motor') expect(policySettings.parse(training.policy)).toEqual(policy);
  expect(training.stages).toMatchObject(stages.map(({ name, algorithm }) => ({ name, algorithm: algorithm.name })));
  stages.forEach(({ steps }, index) => expect(training.stages[index].steps / steps).toBeCloseTo(1.025, 1));
});

test.each([
  ['champion', 'tactician', 1, 2],
  ['champion', 'tactician', 2, 4],
  ['champion', 'tactician', 3, 2],
  ['champion', 'tactician', 4, 2],
  ['reinforce', 'chaser', 2, 10],
])('%s outscores %s with %i a side', async (agent, against, players, episodes) => {
  const { metrics } = await evaluate({ task: 'hockey', agent, against, episodes, options: { players } });
  expect(metrics.scored).toBeGreaterThan(metrics.conceded);
});
