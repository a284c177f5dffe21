import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { relative } from 'node:path';
import { expect, test } from '@jest/globals';
import { unpack } from '../../dist/core/message-pack.js';
import { decodeReplay, evaluate, readReplay, verifyReplay } from '../../dist/index.js';
import { openPlayback } from '../../dist/server/match/playback.js';
import { episodeIn } from '../../dist/training/environment/evaluate.js';
import { recordEpisode } from '../../dist/training/environment/record-episode.js';
import { shippedTasks } from '../../dist/training/tasks/open-task.js';
import { COMMAND, fromRoot, scratchFolder, touchline } from '../support/cli.js';

const scratch = scratchFolder();
const clips = relative('.', fromRoot('test/fixtures/clips-v1.tlclips'));
const replayOf = async (request) =>
  decodeReplay((await recordEpisode(episodeIn({ agent: 'random', ...request }, 0))).replay);

test.each([
  ...shippedTasks().map((task) => ({ task, options: { seconds: 1, ...(task === 'humanoid/track' && { clips }) } })),
  { task: 'football/academy/two-against-one', agent: 'playbook', options: { seconds: 1, physics: 'sketch' } },
  { task: 'football/team', agent: 'champion', against: 'self', options: { seconds: 1 } },
  { task: 'hockey/score', options: { seconds: 1, players: 1 }, starts: { 'hockey/breakaway': 1 }, seed: 1 },
])('an episode of $task verifies', async (request) => {
  const replay = await replayOf(request);
  expect(await verifyReplay(replay)).toEqual({ ok: true, hash: replay.result.hash });
  expect(JSON.stringify({ ...replay, actions: 0 })).not.toContain(fromRoot(''));
});

test("a scenario's episode is an ordinary match, and the first that is measured", async () => {
  const request = { task: 'hockey/breakaway', agent: 'tactician', against: 'chaser', seed: 5, episodes: 1 };
  const [{ version, result }, { metrics }] = [await replayOf(request), await evaluate(request)];
  expect([version, result.seconds]).toEqual([2, expect.closeTo(metrics.seconds)]);
  expect(metrics).toMatchObject(result.teams[0].stats);
});

test('a stored episode verifies, but not from another start, and is not taken for a match', async () => {
  const replay = await readReplay(fromRoot('test/fixtures/episode-v3.replay'));
  expect([replay.version, (await verifyReplay(replay)).ok]).toEqual([3, true]);
  const episode = { ...replay.episode, starts: [{ name: 'faceOff', weight: 1 }] };
  expect((await verifyReplay({ ...replay, episode })).ok).toBe(false);
  await expect(openPlayback(replay)).rejects.toThrow(/an episode of hockey\/score/);
});

test("an episode of a user's task runs its code only when that is named", async () => {
  const task = fromRoot('examples/take-position.js');
  const file = scratch.path('own.replay');
  await touchline(['eval', task, 'random', '--episodes', 1, '--set', 'seconds=1', '--replay', file]);
  await expect(verifyReplay(await readReplay(file))).rejects.toThrow(/Name it with --arena/);
  expect((await touchline(['replay', 'verify', file, '--arena', task])).stdout).toMatch(/^ok/);
});

test('eval saves a replay that the command verifies, and serves that episode', async () => {
  const file = scratch.path('keeper.replay');
  const flags = ['--episodes', '3', '--replay', file, '--watch', '--port', '0'];
  const child = spawn(process.execPath, [COMMAND, 'eval', 'hockey/keeper', 'chaser', ...flags]);
  try {
    let said = '';
    while (!said.includes('Ctrl-C')) said += (await once(child.stderr, 'data'))[0];
    const link = new URL(/Watch at (\S+)/.exec(said)[1]);
    const [id] = /(?<=recording\/)\w+/.exec(link.hash);
    const headers = { authorization: `Bearer ${/token=(\w+)/.exec(link.href)?.[1]}` };
    const response = await fetch(`${link.origin}/api/recordings/${id}`, { headers });
    const { frames } = unpack(new Uint8Array(await response.arrayBuffer()));
    expect(frames.length).toBe((await readReplay(file)).steps + 1);
    expect((await touchline(['replay', 'verify', file])).stdout).toMatch(/^ok/);
  } finally {
    child.kill();
  }
});
