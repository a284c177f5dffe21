// Real Redis servers and workers, for tests and benchmarks.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { packageFile } from '../../dist/core/node/package-file.js';

export const hasRedis = spawnSync('redis-server', ['--version']).status === 0;

/** Below those that the system gives to `listen(0)` and to outgoing connections. */
const PORTS = { first: 20_000, last: 32_000 };

async function listenOn(port) {
  const server = createServer().unref().listen(port, '127.0.0.1');
  return once(server, 'listening').then(
    () => server,
    () => undefined,
  );
}

/**
 * A port that nothing else takes, even while its server restarts. This process keeps the even port below it for as
 * long as it runs, which tells the other tests that the pair is in use.
 */
export async function freePort() {
  for (let claim = PORTS.first; claim < PORTS.last; claim += 2) {
    const trial = (await listenOn(claim)) && (await listenOn(claim + 1));
    if (!trial) continue;
    await once(trial.close(), 'close');
    return claim + 1;
  }
  throw new Error('No port is free.');
}

/** Resolves once the program has printed `ready`. `output` is all that it has printed so far. */
async function launch(program, args, ready, options) {
  const child = spawn(program, args.map(String), options);
  const exited = once(child, 'close');
  const running = {
    output: '',
    signal: (signal) => child.kill(signal),
    stop: (signal = 'SIGKILL') => (child.kill(signal), exited),
  };
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => ready.test((running.output += text)) && resolve());
    }
    exited.then(() => reject(new Error(`${program} ended early: ${running.output}`)), reject);
  });
  return running;
}

/** It saves nothing unless told to, and reads what was saved in `folder`. */
export async function startRedis(folder, { port, password = '', flags = [] } = {}) {
  port ??= await freePort();
  const args = ['--bind', '127.0.0.1', '--port', port, '--dir', folder, '--save', '', '--requirepass', password];
  const server = await launch('redis-server', [...args, ...flags], /Ready to accept/);
  return Object.assign(server, { port, url: `redis://${password && `:${password}@`}127.0.0.1:${port}` });
}

export function startWorker(url, env = {}, nodeFlags = []) {
  const args = [...nodeFlags, packageFile('bin/touchline.js'), 'worker', '--redis', url, '--workers', 1];
  return launch(process.execPath, args, /Playing matches/, { env: { ...process.env, ...env } });
}
