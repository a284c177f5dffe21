import { execFile } from 'node:child_process';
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
