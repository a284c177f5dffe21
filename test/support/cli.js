import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, test } from '@jest/globals';

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const COMMAND = fromRoot('bin/touchline.js');

/** Node's flag for a brief command, which would spend more on optimising Rapier than on running it. */
export const UNOPTIMISED = '--liftoff-only';

/** Runs the command to its end. `json` is stdout parsed, if `--json` was given and there was any. */
export function touchline(args, options = {}) {
  return new Promise((resolve) => {
    execFile(process.execPath, [UNOPTIMISED, COMMAND, ...args.map(String)], options, (error, stdout, stderr) => {
      const json = args.includes('--json') && stdout ? JSON.parse(stdout) : undefined;
      resolve({ code: error?.code ?? 0, stdout, stderr, json });
    });
  });
}

/**
 * Runs the command until a file has so many lines, and resolves with its exit code and signal. The command signals
 * itself, so it cannot run on to its end while the test waits for the processor.
 */
export function signalledAt(file, lines, signal, args, options) {
  const watcher = `import { existsSync, readFileSync } from 'node:fs';
    import { isMainThread } from 'node:worker_threads';
    const file = ${JSON.stringify(file)};
    const watch = setInterval(() => {
      if (!isMainThread || !existsSync(file) || readFileSync(file, 'utf8').split('\\n').length <= ${lines}) return;
      clearInterval(watch);
      process.kill(process.pid, '${signal}');
    }, 5).unref();`;
  const flags = [UNOPTIMISED, `--import=data:text/javascript,${encodeURIComponent(watcher)}`];
  return once(spawn(process.execPath, [...flags, COMMAND, ...args], { ...options, stdio: 'ignore' }), 'exit');
}

/** A folder that goes when the test file ends. */
export function scratchFolder() {
  const root = mkdtempSync(join(tmpdir(), 'touchline-test-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  const path = (name = '') => join(root, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
    return path(name);
  };
  return { path, write };
}

/** `test`, or a skip that says what is missing. In CI nothing is skipped. */
export function testNeeding(program, found) {
  if (found || process.env.CI) return test;
  return (name, ...rest) => test.skip(`${name} (needs ${program})`, ...rest);
}
