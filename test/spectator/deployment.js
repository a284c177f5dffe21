// Two servers that share their data and a Redis, behind a real nginx with TLS.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import which from 'which';
import { Records } from '../../dist/server/service/records.js';
import { serve } from '../service/support.js';
import { fromRoot } from '../support/cli.js';
import { eventually } from '../support/matches.js';
import { freePort, startRedis, startWorker } from '../support/redis.js';

export const nginx = which.sync('nginx', { nothrow: true, path: `${process.env.PATH}:/usr/sbin` });
/** Far below the server's own limit, so that a test can exceed it. */
export const PROXY_LIMIT = 2 ** 20;

/** The manual's own settings, for these ports and this certificate. */
function siteOf({ outer, inner }, scratch) {
  const [, site] = /```nginx\n(.*?)```/s.exec(readFileSync(fromRoot('docs/reference/server.md'), 'utf8'));
  return site
    .replace('443', `127.0.0.1:${outer}`)
    .replace('2567', inner)
    .replace(/(?<=client_max_body_size )\w+/, PROXY_LIMIT)
    .replaceAll('/etc/ssl/', `${scratch.path()}/`);
}

const isOpen = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => (socket.end(), resolve(true))).on('error', () => resolve(false));
  });

async function startProxy(ports, scratch) {
  const files = ['-keyout', scratch.path('league.key'), '-out', scratch.path('league.pem')];
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes'];
  execFileSync('openssl', ['req', '-x509', ...key, '-subj', '/CN=127.0.0.1', ...files], { stdio: 'ignore' });
  const spools = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  const sites = ports.map((pair) => siteOf(pair, scratch));
  const settings = `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${[...spools, ...sites].join('\n')} }`;
  const proxy = spawn(nginx, ['-p', scratch.path(), '-e', 'stderr', '-c', scratch.write('nginx.conf', settings)], {
    stdio: 'ignore',
  });
  const closed = once(proxy, 'close');
  await Promise.race([
    eventually(() => isOpen(ports[0].outer)),
    closed.then(() => Promise.reject(new Error('nginx did not start.'))),
  ]);
  return { stop: () => (proxy.kill(), closed) };
}

/** Each of `servers` has its public `url`, and the `link` of the administrator "teacher". */
export async function deploy(scratch) {
  const running = [];
  const stop = async () => {
    for (const part of running.reverse()) await part.stop();
  };
  const started = async (starting) => running[running.push(await starting) - 1];
  try {
    const ports = [];
    while (ports.length < 2) ports.push({ outer: await freePort(), inner: await freePort() });
    const redis = await started(startRedis(scratch.path()));
    await started(startProxy(ports, scratch));
    const data = scratch.path('data');
    const records = new Records(data);
    const token = records.issueToken({ name: 'teacher', role: 'admin' });
    records.close();
    const starting = ports.map(async ({ outer, inner }) => {
      const url = `https://127.0.0.1:${outer}`;
      await started(
        serve('--port', `${inner}`, '--public-url', url, '--redis', redis.url, '--data', data, '--grace', '0'),
      );
      return { url, link: `${url}/?token=${token}` };
    });
    return { servers: await Promise.all(starting), startWorker: () => started(startWorker(redis.url)), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
