// Whole matches, with observations and replay, in multiples of real time.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { packageFile } from '../../dist/core/node/package-file.js';
import { planMatch, playMatch, runTournament } from '../../dist/index.js';
import { challenge } from '../../dist/server/rooms/connect.js';
import { rates } from '../measure.js';
import { startServer } from '../serve.js';

const unit = 'x real time';
const template = (extension) => packageFile(`templates/hockey/agent.${extension}`);
let seed = 0;

/** Default settings, 60 Hz, five bouncing planar bodies, and no driving. */
async function bareRapier() {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const bouncy = (collider) => collider.setRestitution(1).setFriction(0);
  for (const sign of [-1, 1]) {
    world.createCollider(bouncy(RAPIER.ColliderDesc.cuboid(1, 2, 66)).setTranslation(46 * sign, 0, 0));
    world.createCollider(bouncy(RAPIER.ColliderDesc.cuboid(46, 2, 1)).setTranslation(0, 0, 65.5 * sign));
  }
  for (let i = 0; i < 5; i++) {
    const body = RAPIER.RigidBodyDesc.dynamic()
      .enabledTranslations(true, false, true)
      .enabledRotations(false, true, false);
    const placed = world.createRigidBody(body.setTranslation(5 * i, 0, 3 * i).setLinvel(10 + i, 0, 13 - 6 * i));
    world.createCollider(bouncy(RAPIER.ColliderDesc.ball(1)), placed);
  }
  return () => {
    for (let step = 0; step < 600; step++) world.step();
    return 10;
  };
}

async function matchesOf(...agents) {
  const spec = await planMatch({ arena: 'hockey', agents });
  return async () => (await playMatch({ ...spec, seed: seed++ })).result.seconds;
}

async function* rooms() {
  const { client, stop } = await startServer();
  try {
    const through = (agent) => async () =>
      (await challenge(client, { arena: 'hockey', agent, against: 'tactician', seed: seed++ })).result.seconds;
    const [builtIn, hosted] = await rates([through('chaser'), through(template('js'))]);
    yield { name: 'a built-in bot in a room', value: builtIn, unit };
    yield { name: 'a JavaScript bot in a room', value: hosted, unit };
  } finally {
    await stop();
  }
}

async function* memory() {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const play = await matchesOf('tactician', 'chaser');
  let played = 0;
  for (const count of [100, 1000]) {
    for (; played < count; played++) await play();
    collectGarbage();
    yield { name: `resident memory after ${count} matches`, value: process.memoryUsage.rss() / 1e6, unit: 'MB' };
  }
}

async function* tournaments() {
  for (const workers of new Set([1, availableParallelism()])) {
    const out = mkdtempSync(join(tmpdir(), 'touchline-bench-'));
    const start = performance.now();
    const agents = ['tactician', 'chaser', 'random', 'idle'];
    const { matches } = await runTournament({ arena: 'hockey', agents, games: 100, workers, out });
    const value = (1000 * matches) / (performance.now() - start);
    rmSync(out, { recursive: true });
    yield { name: `a ${matches}-match tournament with --workers ${workers}`, value, unit: 'matches/s' };
  }
}

export default async function* hockey() {
  const hosted = [await matchesOf(template('js'), 'tactician'), await matchesOf(template('py'), 'tactician')];
  const [bare, builtIn, javascript, python] = await rates([
    await bareRapier(),
    await matchesOf('tactician', 'chaser'),
    ...hosted,
  ]);
  yield { name: 'tactician v chaser', value: builtIn, unit, peer: { name: 'bare Rapier', value: bare } };
  const peer = { name: 'built-in bots', value: builtIn };
  yield { name: 'a JavaScript bot v tactician', value: javascript, unit, peer };
  yield { name: 'a Python bot v tactician', value: python, unit, peer };
  yield* rooms();
  yield* memory();
  yield* tournaments();
}
