// Pictures of a hockey match for each second of CPU time, against three.js in headless Chromium without a GPU.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import which from 'which';
import { POSE_SIZE } from '../../dist/core/scene.js';
import { parseCamera, Photographer, planMatch, playMatch } from '../../dist/index.js';
import { median } from '../measure.js';

const PLAYERS = 4;
const MOMENTS = 64;
const STEPS_APART = 7;
const ROUNDS = 3;
const ROUND_SECONDS = 0.7;

/** The poses at moments spread over a real match. */
async function film() {
  const moments = [];
  const filmed = { moments };
  const watch = (arena, setup, game) => {
    Object.assign(filmed, { arena, setup, scene: arena.scene(setup) });
    return (step) => {
      if (step % STEPS_APART > 0 || moments.length === MOMENTS) return;
      moments.push(new Float32Array(filmed.scene.bodies.length * POSE_SIZE));
      game.poses(moments.at(-1));
    };
  };
  const options = { goals: 0 };
  await playMatch(await planMatch({ arena: 'hockey', agents: ['tactician', 'chaser'], options }), { watch });
  return filmed;
}

/** Chromium spreads its work over processes and threads, so both sides are measured in CPU time. */
async function perCpuSecond(drawAll, cpuSeconds) {
  const samples = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const start = await cpuSeconds();
    let [frames, seconds] = [0, 0];
    for (; seconds < ROUND_SECONDS; seconds = (await cpuSeconds()) - start, frames += MOMENTS) await drawAll();
    if (round > 0) samples.push(frames / seconds);
  }
  return median(samples);
}

function ours({ arena, setup, moments }, camera) {
  let moment;
  const photographer = new Photographer(arena, setup, { poses: (into) => into.set(moment) }, camera);
  const image = new Float32Array(camera.width * camera.height * 3);
  const drawAll = () => {
    for (let index = 0; (moment = moments[index]); index++) photographer.shoot(index % PLAYERS, image);
  };
  return perCpuSecond(drawAll, () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6);
}

async function threeJs(executablePath, { scene, moments }, camera) {
  const entry = fileURLToPath(new URL('../peers/three-camera.js', import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false });
  const args = ['--disable-background-networking', '--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
  const browser = await chromium.launch({ executablePath, args });
  try {
    const [page, session] = await Promise.all([browser.newPage(), browser.newBrowserCDPSession()]);
    await page.addScriptTag({ content: outputFiles[0].text });
    const job = { scene, moments: moments.map((poses) => [...poses]), players: PLAYERS, camera };
    const drawAll = await page.evaluateHandle((given) => globalThis.prepare(given), job);
    return await perCpuSecond(
      () => drawAll.evaluate((draw) => draw()),
      async () =>
        (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, one) => sum + one.cpuTime, 0),
    );
  } finally {
    await browser.close();
  }
}

export default async function* camera() {
  const filmed = await film();
  const unit = 'frames/core-s';
  const standard = parseCamera({});
  const browser = which.sync('chromium', { nothrow: true });
  const value = await ours(filmed, standard);
  const peer = browser && { name: 'three.js', value: await threeJs(browser, filmed, standard) };
  yield { name: 'hockey, 64 x 64 in colour', value, unit, peer };
  if (!browser) yield { name: 'three.js', skipped: 'it needs chromium on the PATH' };
  for (const [name, request] of [
    ['hockey, 64 x 64 from overhead', { view: 'overhead' }],
    ['hockey, 400 x 300 from behind', { view: 'chase', width: 400, height: 300 }],
  ]) {
    yield { name, value: await ours(filmed, parseCamera(request)), unit };
  }
}
