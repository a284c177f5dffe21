import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { median } from '../measure.js';

const COMMAND = fileURLToPath(new URL('../../bin/touchline.js', import.meta.url));
const { scripts } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const TRIES = 5;

const COMMANDS = [
  '--help',
  'match hockey chaser idle --set seconds=1',
  'match hockey champion idle --set seconds=1',
  'match football champion playbook --set seconds=1',
  'eval hockey/touch chaser --episodes 1',
];

function secondsOf(command) {
  const start = performance.now();
  execFileSync(process.execPath, [COMMAND, ...command.split(' ')], { stdio: 'ignore' });
  return (performance.now() - start) / 1000;
}

/** Until the lobby has a match to show. */
async function secondsOfStart(cwd) {
  const start = performance.now();
  const child = spawn(process.execPath, [COMMAND, ...scripts.start.split(' ').slice(2), '--port', '0'], { cwd });
  let printed = '';
  child.stderr.on('data', (chunk) => (printed += chunk));
  for (let shown = 0; shown === 0; await setTimeout(50)) {
    if (child.exitCode !== null) throw new Error(printed);
    const [link] = /http:\/\/\S+/.exec(printed) ?? [];
    const lobby = link && (await new ServerClient(link).lobby());
    if (lobby) shown = lobby.matches.length + lobby.recordings.length;
  }
  const seconds = (performance.now() - start) / 1000;
  child.kill('SIGINT');
  await once(child, 'exit');
  return seconds;
}

export default async function* startUp() {
  for (const command of COMMANDS) {
    yield { name: command, value: median(Array.from({ length: TRIES }, () => secondsOf(command))), unit: 's' };
  }
  const folder = mkdtempSync(join(tmpdir(), 'touchline-bench-'));
  try {
    yield { name: 'npm start, until there is a match to watch', value: await secondsOfStart(folder), unit: 's' };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
