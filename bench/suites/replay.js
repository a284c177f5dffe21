// How soon a long replay can be seen. Its match is played first, which takes a minute or two, unless REPLAY names one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { packageFile } from '../../dist/core/node/package-file.js';
import { MatchServer, planMatch, playMatch, readReplay } from '../../dist/index.js';
import { findBrowser, launchBrowser } from '../../dist/server/export/browser.js';
import { median } from '../measure.js';

const TRIES = 3;
const MATCH = { arena: 'football', agents: ['champion', 'playbook'], options: { seconds: 900 }, seed: 1 };

/** Runs in the page. The clock is set in the frame that first draws the scene, and reading a pixel waits for that drawing. */
function noteFirstPicture() {
  const { document, requestAnimationFrame: request } = globalThis;
  globalThis.requestAnimationFrame = (draw) =>
    request((now) => {
      draw(now);
      if (globalThis.paintedAt || !document.querySelector('.clock')?.textContent) return;
      const gl = document.querySelector('.match-view canvas').getContext('webgl2');
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      globalThis.paintedAt = Date.now();
    });
}

/** From calling `serve` to the first picture, in a browser that is open already. Each try has a new one, with empty caches. */
async function secondsToPicture(serve) {
  const tries = [];
  while (tries.length < TRIES) {
    const browser = await launchBrowser(findBrowser());
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.addInitScript(noteFirstPicture);
    const start = Date.now();
    const { link, stop } = await serve();
    await page.goto(link, { waitUntil: 'commit' });
    const paintedAt = await page.waitForFunction(() => globalThis.paintedAt, null, { polling: 100 });
    tries.push(((await paintedAt.jsonValue()) - start) / 1000);
    await browser.close();
    await stop?.();
  }
  return median(tries);
}

async function view(file) {
  const child = spawn(process.execPath, [packageFile('bin/touchline.js'), 'replay', 'view', file, '--port', '0']);
  const [line] = await once(createInterface(child.stderr), 'line');
  return { link: /http:\S+/.exec(line)[0], stop: () => (child.kill(), once(child, 'close')) };
}

export default async function* replay() {
  const folder = mkdtempSync(join(tmpdir(), 'touchline-bench-'));
  const server = await MatchServer.start({ port: 0, workers: 1 });
  try {
    const file = process.env.REPLAY ?? join(folder, 'long.replay');
    if (!process.env.REPLAY) writeFileSync(file, (await playMatch(await planMatch(MATCH))).replay);
    const { arena, seconds } = (await readReplay(file)).result;
    const name = `first picture of ${seconds} s of ${arena}`;
    yield { name: `${name}, replay view`, value: await secondsToPicture(() => view(file)), unit: 's' };
    const link = server.linkTo(`#/recording/${server.recordings.add(server.recorder.ofFile(file))}`);
    yield { name: `${name}, on a server`, value: await secondsToPicture(() => ({ link })), unit: 's' };
  } finally {
    await server.close();
    rmSync(folder, { recursive: true });
  }
}
