// Does what each page of docs/guides says, in a new folder below the working one, where Touchline must be installed.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';

const GUIDES = new URL('../docs/guides/', import.meta.url);
const BLOCK = /(?:Save this as `(?<file>[^`]+)`:\n\n)?```(?<language>\w+)\n(?<text>.*?)```/gs;

/** A command that serves passes once its lobby answers. */
async function visit(command, cwd) {
  const child = spawn('sh', ['-c', `exec ${command} --port 0`], {
    cwd,
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let printed = '';
  for await (const chunk of child.stderr.iterator({ destroyOnReturn: false })) {
    const [, address, token] = /(http:\/\/[\d.:]+\/)\?token=(\w+)/.exec((printed += chunk)) ?? [];
    if (!address) continue;
    const { ok } = await fetch(`${address}api/lobby`, { headers: { authorization: `Bearer ${token}` } });
    process.kill(-child.pid, 'SIGINT');
    await once(child, 'exit');
    if (ok) return;
    break;
  }
  throw new Error(`"${command}" served nothing:\n${printed}`);
}

const { TOUCHLINE_PYTHON: python = 'python3', SKIP_PYTHON, SKIP_VIDEO } = process.env;

for (const page of readdirSync(GUIDES)) {
  const cwd = parse(page).name;
  mkdirSync(cwd);
  for (const { groups } of readFileSync(new URL(page, GUIDES), 'utf8').matchAll(BLOCK)) {
    if (groups.file) writeFileSync(join(cwd, groups.file), groups.text);
    if (groups.language !== 'sh' || (SKIP_PYTHON && /^python /m.test(groups.text))) continue;
    for (const command of groups.text.trim().split('\n')) {
      if (SKIP_VIDEO && command.includes('.mp4')) continue;
      console.log(`${page}$ ${command}`);
      if (command.includes('--watch')) await visit(command, cwd);
      else execFileSync('sh', ['-c', command.replace(/^python /, `'${python}' `)], { cwd, stdio: 'inherit' });
    }
  }
}
