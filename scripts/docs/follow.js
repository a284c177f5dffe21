// Checks the links of an installed Touchline's docs, and does what its README and guides say, each in an empty folder.
// Run it in the project that has the package. Any arguments choose pages by name.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, parse, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';
import { withinBudget } from './budgets.js';
import { brokenLinks, examplesOf, stepsOf } from './pages.js';

const PACKAGE = resolve('node_modules/touchline');
const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const { TOUCHLINE_PYTHON: python = 'python3', SKIP_PYTHON, SKIP_SANDBOX, SKIP_VIDEO } = process.env;

/** .ci/run and check-package.sh run these. */
const DONE_BY_CI = /^npm (ci|test|pack|install \S+)$/;
const SERVES = /--watch|touchline (serve|replay view)\b|^npm start/;
/** What a command prints when its work is done and it only serves. */
const SERVING = /(http:\/\/[\d.:]+)\/\?token=(\w+)\S* +\(Ctrl-C stops\)/;
const USUAL_SERVER = /http:\/\/(127\.0\.0\.1|localhost):2567/g;
/** It only ends a command that hangs. */
const PATIENCE_MINUTES = 5;

const running = new Set();

/** Signals a command's whole process group, as a terminal does. */
function signal(child, name) {
  try {
    process.kill(-child.pid, name);
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

/** Resolves once the command has exited with 0, or else to its server once that answers. */
async function run(command, options) {
  const child = spawn('sh', ['-c', `exec ${command}`], {
    ...options,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  running.add(child);
  const closed = once(child, 'close').finally(() => running.delete(child));
  const watchdog = setTimeout(() => signal(child, 'SIGKILL'), PATIENCE_MINUTES * 60_000);
  let printed = '';
  const serving = new Promise((found) => {
    const read = (chunk) => SERVING.test((printed += chunk)) && found();
    for (const stream of [child.stdout, child.stderr]) stream.on('data', read);
  });
  const [code, killer] = (await Promise.race([closed, serving])) ?? [];
  clearTimeout(watchdog);
  const [, url, token] = SERVING.exec(printed) ?? [];
  if (!running.has(child)) {
    if (code === 0 && !command.includes('--port 0')) return undefined;
    throw new Error(`It ended with ${killer ?? `exit code ${code}`}:\n${printed}`);
  }
  for (const path of ['/', '/api/lobby']) {
    const answer = await fetch(url + path, { headers: { authorization: `Bearer ${token}` } });
    if (!answer.ok) throw new Error(`${path} answered ${answer.status}: ${await answer.text()}`);
  }
  return { url, stop: () => (signal(child, 'SIGINT'), closed) };
}

/** pip builds the package in its own folder, so two at once would clash. */
let installing = Promise.resolve();
const inTurn = (install) => (installing = installing.catch(() => {}).then(install));

async function follow(name, steps) {
  const cwd = resolve(mkdtempSync(`${name}-`));
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
  const env = { ...process.env, PYTHONPATH: join(cwd, 'site') };
  let server;
  for (const { where, file, text, command } of await steps()) {
    if (file) {
      mkdirSync(dirname(join(cwd, file)), { recursive: true });
      writeFileSync(join(cwd, file), text);
      continue;
    }
    // What follows on the page needs what Python would have made.
    if (SKIP_PYTHON && /^(pip|python) |\.py\b/.test(command)) break;
    if (DONE_BY_CI.test(command) || (SKIP_VIDEO && /\.(mp4|gif)\b/.test(command))) continue;
    if (SKIP_SANDBOX && /--sandbox|--preset course/.test(command)) continue;
    const began = performance.now();
    const line = (withinBudget(command) + (SERVES.test(command) ? ' --port 0' : ''))
      .replace(/^npm start/, `npm --prefix '${CHECKOUT}' start -- --out '${join(cwd, 'start')}'`)
      .replace(/^pip /, 'python -m pip ')
      .replace(/^python /, `'${python}' `)
      .replace(USUAL_SERVER, () => server?.url ?? 'NO-SERVER-IS-RUNNING');
    const start = () => run(line, { cwd, env });
    const served = await (command.startsWith('pip ') ? inTurn(start) : start()).catch((error) => {
      throw new Error(`${where}: ${line}\n${error.message}`);
    });
    // A reader leaves `serve` running in another terminal, and stops anything else with Ctrl-C.
    if (command.includes('touchline serve')) [, server] = [await server?.stop(), served];
    else await served?.stop();
    console.log(`${((performance.now() - began) / 1000).toFixed(1).padStart(5)} s  ${name}$ ${line}`);
  }
  await server?.stop();
}

process.on('exit', () => running.forEach((child) => signal(child, 'SIGKILL')));
for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => process.exit(1));

const files = globSync('**', { cwd: PACKAGE, ignore: 'node_modules' });
const problems = (await brokenLinks(PACKAGE, files)).map((link) => `This link is broken: ${link}`);
const pagesIn = (folder) => globSync(`${folder}/*.md`, { cwd: PACKAGE, absolute: true });
const pages = [
  ...[join(PACKAGE, 'README.md'), ...pagesIn('docs/guides')].map((page) => [parse(page).name, () => stepsOf(page)]),
  ['concepts', () => examplesOf(pagesIn('docs/concepts'))],
];
const chosen = process.argv.slice(2);

const queue = pages.filter(([name]) => chosen.length === 0 || chosen.includes(name)).values();
async function followPages() {
  for (const page of queue) await follow(...page).catch((error) => problems.push(error.message));
}
await Promise.all(Array.from({ length: Math.min(4, availableParallelism()) }, followPages));

for (const problem of problems) console.error(`\n${problem}`);
process.exit(problems.length > 0 ? 1 : 0);
