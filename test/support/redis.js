// Real Redis servers and workers, for tests and benchmarks.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { packageFile } from '../../dist/core/node/package-file.js';

export const hasRedis = spawnSync('redis-server', ['--version']).status === 0;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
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
