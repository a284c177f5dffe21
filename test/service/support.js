import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { COMMAND, UNOPTIMISED } from '../support/cli.js';

/** Starts `serve` on a free port. `call` gives a response's status and JSON body. It is the owner's, unless given a `token` or null. */
export async function serve(...flags) {
  const data = mkdtempSync(join(tmpdir(), 'touchline-test-'));
  const child = spawn(process.execPath, [
    UNOPTIMISED,
    COMMAND,
    'serve',
    '--port',
    '0',
    '--workers',
    '1',
    '--data',
    data,
    '--json',
    ...flags,
  ]);
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  const closed = once(child, 'close').finally(() => rmSync(data, { recursive: true }));
  const failed = closed.then(() => Promise.reject(new Error(stderr)));
  failed.catch(() => {});
  const { url, link, token: owner } = JSON.parse(await Promise.race([once(child.stdout, 'data'), failed]));
  const address = url.replace('localhost', '127.0.0.1');

  const call = async (path, { token = owner, json, headers, ...request } = {}) => {
    const response = await fetch(address + path, {
      ...(json && { method: 'POST', body: JSON.stringify(json) }),
      ...request,
      headers: {
        ...headers,
        ...(json && { 'content-type': 'application/json' }),
        ...(token && { authorization: `Bearer ${token}` }),
      },
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  };
  const stop = async (signal = 'SIGTERM') => (child.kill(signal), (await closed)[0]);
  const logs = () =>
    stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return { url: address, link, call, stop, logs };
}
