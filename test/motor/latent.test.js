import { describe, expect, test } from '@jest/globals';
import { DistantAgent } from '../../dist/agents/distant-agent.js';
import { readBuild, writeBuild } from '../../dist/agents/onnx/build.js';
import { planMatch, playMatch } from '../../dist/index.js';
import { openVenue } from '../../dist/server/match/spec.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { pythonTest } from '../support/matches.js';

const folder = scratchFolder();
const motor = readBuild(fromRoot('builds/humanoid/motor'));
writeBuild(folder.path('copy'), motor);
writeBuild(folder.path('old'), { ...motor, arena: 'humanoid-v0' });
writeBuild(folder.path('other'), { ...motor, layout: '0123456789abcdef' });

let bots = 0;
const botGiving = (action, exports = "export const level = 'latent';") =>
  folder.write(
    `bot${bots++}.js`,
    `${exports}\nexport default (seat) => ({ act: (all) => all.map(() => (${action})) });`,
  );
const withDecoder = (path) => botGiving('{}', `export const level = 'latent', decoder = '${path}';`);
const filled = (value) => `Array(seat.action.size).fill(${value})`;

async function play(agent, options) {
  const spec = await planMatch({ arena: 'football', agents: [agent, 'idle'], options: { seconds: 0.5, ...options } });
  const { hash, teams } = (await playMatch(spec)).result;
  return { ...teams[0], hash };
}

describe('the level latent', () => {
  test('a latent moves the body, and a huge one is clamped', async () => {
    const [usual, limit, huge] = [
      await play(botGiving('{}')),
      await play(botGiving(filled(4))),
      await play(botGiving(filled('Infinity'))),
    ];
    expect([usual.status, huge.status]).toEqual(['ok', 'ok']);
    expect(limit.hash).not.toBe(usual.hash);
    expect(huge.hash).toBe(limit.hash);
  });

  pythonTest('JavaScript, Python and any other program play the same match', async () => {
    const python = `level = "latent"\ndecoder = "copy"\n\ndef create_agent(seat):\n    return lambda all: [[0.5] * seat.action.size for _ in all]\n`;
    const program = `read seat; echo '@touchline {"level": "latent"}'
      while read seen; do echo '@touchline ${JSON.stringify({ actions: Array(2).fill({ latent: Array(16).fill(0.5) }) })}'; done`;
    const { hash } = await play(botGiving(filled(0.5)));
    for (const agent of [folder.write('bot.py', python), `cmd:sh ${folder.write('bot.sh', program)}`]) {
      expect(await play(agent)).toMatchObject({ status: 'ok', hash });
    }
  });

  test.each([
    ['a latent of the wrong length', botGiving('{ latent: [1, 2, 3] }'), {}, /"latent" needs a list of 16 numbers/],
    ['a misspelt level', botGiving('{}', "export const level = 'latnet';"), {}, /latnet.*latent/s],
    ['torque control', botGiving('{}'), { control: 'torque' }, /no control levels/],
    ['a decoder for another version', withDecoder('old'), {}, /is for humanoid-v0, not humanoid-v1/],
    ['a decoder for another body', withDecoder('other'), {}, /another layout/],
    ['a build with no decoder', withDecoder(fromRoot('builds/humanoid/tracker')), {}, /has no prior and decoder/],
  ])('%s is invalid', async (_, agent, options, message) => {
    expect(await play(agent, options)).toMatchObject({ status: 'invalid', message: expect.stringMatching(message) });
  });

  test('a bot that is not trusted cannot name a file', async () => {
    class Stranger extends DistantAgent {
      sendSeat() {
        this.receive({ level: 'latent', decoder: folder.path('copy') });
      }
    }
    const { seats } = await openVenue({ arena: 'football' });
    await expect(new Stranger(seats[0]).start()).rejects.toThrow(/cannot name a "decoder"/);
  });
});

test('eval refuses a decoder for another version', async () => {
  const { code, stderr } = await touchline(['eval', 'humanoid/get-up', folder.path('old')]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/is for humanoid-v0/)]);
});
