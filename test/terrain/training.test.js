import { expect, test } from '@jest/globals';
import { evaluate, VectorEnvironment } from '../../dist/index.js';
import { parseCurriculum } from '../../dist/training/curriculum/parse.js';
import { readSource } from '../../dist/training/curriculum/source.js';
import { recordEpisode } from '../../dist/training/environment/record-episode.js';
import { loadTask, openTask } from '../../dist/training/tasks/open-task.js';

test.each(['terrain', 'terrain-networks'])('no stage of %s has stairs', async (name) => {
  for (const { task, options } of parseCurriculum(readSource(name)).stages) {
    expect((await openTask({ task, options })).options.stairs).toBe(false);
  }
});

test('spider climbs the stairs, and trotter does not', async () => {
  const successOf = async (agent, episodes) =>
    (await evaluate({ task: 'terrain/stairs', agent, episodes })).metrics.success;
  expect(await successOf('spider', 10)).toBeGreaterThanOrEqual(0.7);
  expect(await successOf('trotter', 2)).toBe(0);
});

test('each environment starts again when its own spider is at the top', async () => {
  const games = await VectorEnvironment.open({ task: 'terrain/stairs', environments: 4, teacher: 'spider' });
  const endings = [];
  while (endings.length < 3) {
    await games.step(await games.advise());
    if (games.finished.length > 0) endings.push([...games.terminated]);
  }
  await games.close();
  for (const terminated of endings) expect(terminated).toEqual(expect.arrayContaining([0, 1]));
});

test("a recording of a stage's crowd shows a spider for each environment, to the end", async () => {
  const options = { ...(await loadTask('terrain/run')).crowd(40), seconds: 0.5 };
  const { view, frames } = (await recordEpisode({ task: 'terrain/run', agent: 'spider', options })).recording;
  expect(view.scene.bodies.filter(({ player }) => player !== undefined)).toHaveLength(40);
  expect(frames).toHaveLength(11);
});
