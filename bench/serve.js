import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../dist/core/node/package-file.js';
import { ServerClient } from '../dist/server/rooms/client.js';

/** A server on loopback, in a process of its own. `prepare` may fill its data folder first. */
export async function startServer(prepare) {
  const data = mkdtempSync(join(tmpdir(), 'touchline-bench-'));
  prepare?.(data);
  const flags = ['--port', '0', '--data', data, '--public', '--grace', '0', '--log-level', 'error', '--json'];
  const child = spawn(process.execPath, [packageFile('bin/touchline.js'), 'serve', ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const { url } = JSON.parse(await once(child.stdout, 'data'));
  return {
    pid: child.pid,
    client: new ServerClient(url),
    stop: () => (child.kill(), once(child, 'close').then(() => rmSync(data, { recursive: true }))),
  };
}
