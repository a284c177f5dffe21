import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, closeSync, existsSync, openSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { loadAgent } from '../../dist/agents/load.js';
import { writeBuild } from '../../dist/agents/onnx/build.js';
import { fitOf } from '../../dist/agents/onnx/fit.js';
import { findAgent } from '../../dist/agents/resolve.js';
import { sandboxed } from '../../dist/agents/sandbox/sandboxed.js';
import { playMatch } from '../../dist/index.js';
import { BATCH, exportOnnx, tf } from '../../dist/training/engine/index.js';
import { COMMAND, fromRoot, scratchFolder, testNeeding, touchline } from '../support/cli.js';
import { hasPython } from '../support/matches.js';
import { against, botThat, hasSandbox, playSandboxed, refusal, sandboxTest, SEAT, SHELL_BOT } from './support.js';

const resolveSandboxed = async (label, seat) => sandboxed(await findAgent(label, seat));

const scratch = scratchFolder();
const pythonSandboxTest = testNeeding('Python and bubblewrap', hasPython && hasSandbox);
const secret = scratch.write('secret.json', '"the answers"');
const reading = (...paths) =>
  botThat(paths.map((path) => `await attempt('${path}', () => fs.readFileSync('${path}'))`).join(';'));
const pythonBot = (code) => `${code}\ndef create_agent(seat):\n    return lambda seen: [{} for _ in seen]\n`;

describe('a sandboxed bot plays the same match', () => {
  const { observation, action } = SEAT;
  const weights = Array.from({ length: observation.size }, (_, row) => Array(action.size).fill(Math.cos(row) / 50));
  const policy = () =>
    exportOnnx({ observations: [BATCH, observation.size] }, ({ observations }) => ({
      actions: tf.tanh(tf.matMul(observations, weights)),
    }));
  async function expectSameMatch(agent) {
    const { result } = await playMatch(await against(agent));
    expect(await playSandboxed(agent)).toMatchObject({
      status: 'ok',
      matchHash: result.hash,
      hash: result.teams[0].hash,
    });
  }

  sandboxTest('in TypeScript, with a file that it imports', () => {
    scratch.write('typed/steering.ts', 'export const steer = (): number => Math.random();');
    const source = `import { steer } from './steering.js';
      export default () => ({ act: (all: unknown[]) => all.map(() => ({ acceleration: 1, steer: steer() })) });`;
    return expectSameMatch(scratch.write('typed/bot.ts', source));
  });
  pythonSandboxTest('in Python', () => expectSameMatch(fromRoot('templates/hockey/agent.py')));
  sandboxTest('as a program', () => expectSameMatch(`cmd:sh ${scratch.write('program/bot.sh', SHELL_BOT)}`));
  sandboxTest('as a network', () => expectSameMatch(scratch.write('network/policy.onnx', policy())));
  sandboxTest('as a build, with its loadout', () => {
    const build = { name: 'heavy', ...fitOf(SEAT), loadout: 'heavy', training: { steps: 0 } };
    writeBuild(scratch.path('build'), { ...build, models: { policy: policy() } });
    return expectSameMatch(scratch.path('build'));
  });
});

describe('a sandboxed bot sees', () => {
  sandboxTest('its folder, read-only, but not its hidden files or what its links lead out to', async () => {
    scratch.write('own/deep/notes.txt', 'mine');
    scratch.write('own/.env', 'token');
    symlinkSync(secret, scratch.path('own/link.json'));
    symlinkSync(secret, scratch.path('own/deep/link.json'));
    const unseen = [secret, '../secret.json', 'link.json', 'deep/link.json', '.env', '/etc/passwd'];
    const writing = `attempt('writing', () => fs.writeFileSync('deep/notes.txt', ''));`;
    scratch.write('own/agent.mjs', reading('deep/notes.txt', ...unseen) + writing);
    const { status, log } = await playSandboxed(scratch.path('own'));
    expect(status).toBe('ok');
    expect(log).toContain('deep/notes.txt gave mine');
    expect(log).toMatch(/writing failed (EROFS|EACCES)/);
    for (const path of unseen) expect(log).toContain(`${path} failed ENOENT`);
  });

  sandboxTest("the files that it names, but not another student's, even by name", async () => {
    const others = ['bob.mjs', 'bob_weights.json', 'alice_b.py', 'carol/agent.py', 'carol/net.pt', '../secret.json'];
    scratch.write('class/bob.mjs', botThat(''));
    scratch.write('class/alice_b.py', pythonBot(''));
    scratch.write('class/carol/agent.py', pythonBot(''));
    for (const name of ['bob_weights.json', 'carol/net.pt', 'unnamed.json']) scratch.write(`class/${name}`, 'theirs');
    scratch.write('class/alice.json', 'mine');
    const listing = `console.log('listed', fs.readdirSync('.').join());`;
    const { log } = await playSandboxed(scratch.write('class/alice.mjs', reading('alice.json', ...others) + listing));
    expect(log).toContain('alice.json gave mine');
    expect(log).toContain('listed alice.json,alice.mjs\n');
    for (const path of others) expect(log).toContain(`${path} failed ENOENT`);
  });

  for (const rival of ['bob.py', 'bob.onnx', 'bob.zip']) {
    sandboxTest(`beside ${rival}, only files that are named after it`, async () => {
      const others = [rival, 'grades.json', 'helper.py', 'models/net.pt'];
      for (const name of others) scratch.write(`${rival}/${name}`, name === rival ? pythonBot('') : 'theirs');
      scratch.write(`${rival}/alice_net.pt`, 'mine');
      const rest = `console.log(fs.readdirSync('.').join()); fs.readFileSync('grades.json');`;
      const { log, message } = await playSandboxed(scratch.write(`${rival}/alice.mjs`, reading(...others) + rest));
      expect(log).toContain('alice.mjs,alice_net.pt\n');
      expect(message).toMatch(/withholds .*grades\.json.*folder of its own/);
    });
  }

  sandboxTest("as its folder's only bot, the weights that it names, but no other data", async () => {
    for (const name of ['weights.json', 'net.pt', 'grades.json']) scratch.write(`sole/${name}`, 'text');
    const { log } = await playSandboxed(
      scratch.write('sole/alice.mjs', reading('weights.json', 'net.pt', 'grades.json')),
    );
    expect(log).toBe('weights.json gave text\nnet.pt gave text\ngrades.json failed ENOENT\n');
  });

  sandboxTest('none of our environment', async () => {
    const bot = scratch.write('env/bot.sh', `env; cat /proc/*/environ; ${SHELL_BOT}`);
    const options = { env: { ...process.env, SERVER_TOKEN: 'hunter2' } };
    const match = (agent) =>
      touchline(['match', 'hockey', agent, 'idle', '--set', 'seconds=1', '--sandbox', '--json'], options);
    const { json } = await match(`cmd:sh ${bot}`);
    expect(json.teams[0]).toMatchObject({ status: 'ok', log: expect.stringContaining('HOME=/tmp') });
    expect(json.teams[0].log).not.toContain('hunter2');
    const expanded = await match(`cmd:sh ${bot} $SERVER_TOKEN`);
    expect(expanded).toMatchObject({ code: 2, stderr: expect.stringContaining('uses $SERVER_TOKEN') });
  });

  sandboxTest("no more when it is a tournament's file that asks for the sandbox", async () => {
    scratch.write('filed/bot.mjs', botThat(`fs.readFileSync('${secret}')`));
    const settings = { arena: 'hockey', agents: ['bot.mjs', 'idle'], games: 2, options: { seconds: 1 }, out: 'out' };
    const file = scratch.write('filed/league.yaml', JSON.stringify({ ...settings, sandbox: true }));
    const { json } = await touchline(['tournament', file, '--workers', 1, '--json']);
    expect(json.standings[1]).toMatchObject({ agent: 'bot.mjs', forfeits: 2, fault: expect.stringMatching(/ENOENT/) });
  });

  sandboxTest('no file that we were started with open', async () => {
    const bot = scratch.write('heir/bot.sh', `ls -l /proc/self/fd/; ${SHELL_BOT}`);
    const args = [COMMAND, 'match', 'hockey', `cmd:sh ${bot}`, 'idle', '--set', 'seconds=1', '--sandbox'];
    const inherited = openSync(secret);
    const stdio = ['ignore', 'pipe', ...Array(38).fill('ignore'), inherited];
    const printed = String(spawnSync(process.execPath, args, { stdio }).stdout);
    closeSync(inherited);
    expect(printed).toMatch(/ 40 -> socket/);
    expect(printed).not.toContain('secret.json');
  });

  sandboxTest('nothing that its last match left', async () => {
    const leaving = `console.log(globalThis.left, fs.existsSync('/tmp/left-behind'), fs.existsSync('/dev/shm/left'));
      globalThis.left = 1; fs.writeFileSync('/tmp/left-behind', ''); fs.writeFileSync('/dev/shm/left', '')`;
    const bot = scratch.write('leaver/bot.mjs', botThat(leaving));
    for (let match = 0; match < 2; match++) {
      expect(await playSandboxed(bot)).toMatchObject({ status: 'ok', log: 'undefined false false\n' });
    }
    expect(existsSync('/tmp/left-behind')).toBe(false);
  });
});

describe('is refused:', () => {
  sandboxTest('a package whose main leads out', async () => {
    scratch.write('solution.mjs', botThat(''));
    const folder = dirname(scratch.write('borrower/package.json', '{"main": "../solution.mjs"}'));
    await expect(resolveSandboxed(folder, SEAT)).rejects.toMatchObject(refusal(/leads out of its folder/));
  });

  sandboxTest('an entry that is a link out', async () => {
    const folder = dirname(scratch.write('linker/notes.txt', ''));
    symlinkSync(scratch.write('linked.mjs', botThat('')), `${folder}/agent.mjs`);
    await expect(resolveSandboxed(folder, SEAT)).rejects.toMatchObject(refusal(/leads out of its folder/));
  });

  test('any bot, where there is no sandbox', async () => {
    const args = ['agent', 'check', 'hockey', fromRoot('templates/hockey/agent.js'), '--sandbox'];
    const outcome = await touchline(args, { env: { PATH: scratch.path('nowhere') } });
    expect(outcome).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/only in a sandbox, and this machine has none/),
    });
  });
});

describe('a forfeit names the limit', () => {
  const expectForfeit = async (agent, limit) =>
    expect(await playSandboxed(agent)).toMatchObject({ status: 'crashed', message: expect.stringMatching(limit) });

  sandboxTest('on output', () =>
    expectForfeit(`cmd:sh ${scratch.write('loud.sh', `yes | head -c 17000000; ${SHELL_BOT}`)}`, /output limit/),
  );
  sandboxTest('on /tmp', () =>
    expectForfeit(
      scratch.write('hoarder.mjs', botThat(`fs.writeFileSync('/tmp/x', Buffer.alloc(70e6))`)),
      /64 MiB in \/tmp/,
    ),
  );
  pythonSandboxTest('on memory, when the kernel refuses it outright', () =>
    expectForfeit(scratch.write('greedy.py', pythonBot('kept = bytes(3100 * 2**20)')), /memory limit of 1024 MiB/),
  );
  sandboxTest('on memory, however Node words the refusal', () =>
    expectForfeit(scratch.write('greedy.mjs', botThat('Buffer.alloc(3100 * 2 ** 20)')), /memory limit of 1024 MiB/),
  );
  pythonSandboxTest('on processes, which the kernel caps however fast they come', async () => {
    const threads = `import threading, time
threading.stack_size(2**16)
for _ in range(200):
    threading.Thread(target=time.sleep, args=[5], daemon=True).start()
print("started all")`;
    const { message, log } = await playSandboxed(scratch.write('threads.py', pythonBot(threads)));
    expect(message).toMatch(/process limit of 64/);
    expect(log ?? '').not.toContain('started all');
  });
});

sandboxTest('what Node reserves for itself leaves a bot all of its memory', async () => {
  const bot = scratch.write('roomy/bot.mjs', botThat('globalThis.kept = new ArrayBuffer(1000 * 2 ** 20)'));
  expect(await playSandboxed(bot)).toMatchObject({ status: 'ok' });
});

sandboxTest('CPU time is charged, that of children too', async () => {
  const burning = `node -e 'while (process.cpuUsage().user < 300000);'`;
  const spec = await resolveSandboxed(`cmd:sh ${scratch.write('busy.sh', `${burning}; ${SHELL_BOT}`)}`, SEAT);
  const agent = (await loadAgent(spec, SEAT.arena))(SEAT);
  await agent.start();
  expect(agent.cpuSeconds()).toBeGreaterThanOrEqual(0.3);
  await agent.close();
});

pythonSandboxTest('memory that no process is charged for, and namespaces of its own, are denied', async () => {
  const probing = `import ctypes
libc = ctypes.CDLL(None)
print(libc.memfd_create(b"x", 0), libc.shmget(0, 4096, 0o1600), libc.unshare(0x10000000))`;
  expect((await playSandboxed(scratch.write('probe.py', pythonBot(probing)))).log).toBe('-1 -1 -1\n');
});

describe('a tournament with bots that overstep', () => {
  const isOpenToAll = (path) => (statSync(path).mode & 1) === 1 && (path === '/' || isOpenToAll(dirname(path)));
  const canBeAnother = process.getuid?.() === 0 && [COMMAND, process.execPath].map(dirname).every(isOpenToAll);
  const users = { 'this user': {}, ...(canBeAnother && { 'an ordinary user': { uid: 54321, gid: 54321 } }) };

  for (const [who, user] of Object.entries(users)) {
    sandboxTest(`stops each, and completes, as ${who}`, async () => {
      let connections = 0;
      const server = createServer((socket) => (connections++, socket.end())).listen(0, '127.0.0.1');
      await once(server, 'listening');
      const calling = `net.connect(${server.address().port}, '127.0.0.1').on('connect', resolve).on('error', reject)`;
      const bots = {
        caller: [`await new Promise((resolve, reject) => ${calling})`, /ECONNREFUSED/],
        forker: [`for (let i = 0; i < 70; i++) spawn('sleep', ['9'])`, /process limit of 64/],
        glutton: [`globalThis.kept = Buffer.alloc(1100 * 2 ** 20, 1)`, /memory limit of 1024 MiB/],
        reader: [`fs.readFileSync('${secret}')`, /ENOENT/],
      };
      for (const [name, [code]] of Object.entries(bots)) scratch.write(`${who}/bots/${name}/agent.mjs`, botThat(code));
      for (const folder of ['', who]) chmodSync(scratch.path(folder), 0o777);

      const args = ['tournament', 'hockey', 'bots/*', '--against', 'idle', '--games', 2, '--set', 'seconds=1'];
      const options = { ...user, cwd: scratch.path(who) };
      const { code, json } = await touchline([...args, '--workers', 1, '--sandbox', '--json'], options);
      server.close();
      expect([code, json.matches, connections]).toEqual([0, 8, 0]);
      for (const [name, [, reason]] of Object.entries(bots)) {
        const standing = json.standings.find(({ agent }) => agent === `bots/${name}`);
        expect(standing).toMatchObject({ played: 2, lost: 2 });
        expect(JSON.stringify(standing)).toMatch(reason);
      }
    });
  }
});
