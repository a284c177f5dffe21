import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, test } from '@jest/globals';
import { Quaternion, Vector3 } from 'three';
import { floatsOf, unpack } from '../../dist/core/message-pack.js';
import { loadClipSet } from '../../dist/mocap/clip-set.js';
import { COMMAND, scratchFolder, touchline } from '../support/cli.js';
import { scaled, tPose, walk } from './support/walker.js';
import { writeBvh } from './support/writers.js';

const folder = scratchFolder();
const take = walk();
const file = folder.write('raw/35_01.bvh', writeBvh(scaled({ ...take, frames: [tPose(), ...take.frames] }, 100)));
const empty = folder.write('raw/empty.bvh', '');

test("inspect gives the file's figures and the body's", async () => {
  const { json } = await touchline(['mocap', 'inspect', file, '--json']);
  expect(json).toMatchObject({ frames: 122, fps: 60, seconds: 122 / 60, skippedFrames: 1, up: 'y', split: 'held-out' });
  expect(json).toMatchObject({ meanSpeed: expect.closeTo(1.12, 2), pelvisHeight: expect.closeTo(0.87, 1) });
  expect(json.retargetError).toBeLessThan(0.04);
  expect((await touchline(['mocap', 'inspect', file, '--fps', 120])).stdout).toMatch(/Mean speed +2.24 m\/s/);
});

test('inspect exits 2 on a bad file', async () => {
  const { code, stderr } = await touchline(['mocap', 'inspect', empty]);
  expect([code, stderr]).toEqual([2, `touchline: ${empty}, line 1: the file is empty.\n`]);
});

test('import carries on past a bad file, and writes a set that loads', async () => {
  const { code, json, stderr } = await touchline([
    'mocap',
    'import',
    folder.path('raw'),
    '--out',
    folder.path('out'),
    '--json',
  ]);
  expect([code, json.imported, json.refused.length]).toEqual([0, 1, 1]);
  expect(stderr).toMatch('empty.bvh, line 1: the file is empty');
  expect(loadClipSet(folder.path('out/clips.tlclips')).clips).toMatchObject([
    { name: '35_01', subject: '35', fps: 30 },
  ]);
});

test("view serves the file's skeleton beside the body", async () => {
  const child = spawn(process.execPath, [COMMAND, 'mocap', 'view', file, '--port', '0', '--json']);
  try {
    const [line] = await once(createInterface(child.stdout), 'line');
    const { origin, hash, searchParams } = new URL(JSON.parse(line).url);
    const headers = { authorization: `Bearer ${searchParams.get('token')}` };
    const response = await fetch(origin + hash.replace('#/recording', '/api/recordings'), { headers });
    const { view, frames } = unpack(new Uint8Array(await response.arrayBuffer()));
    expect([frames.length, view.stepSeconds]).toEqual([61, 1 / 30]);

    const poses = floatsOf(frames[40].poses);
    expect(poses.length).toBe(7 * view.scene.bodies.length);
    const [knee, thigh] = ['body ltibia', 'source LeftLeg'].map((name) =>
      view.scene.bodies.findIndex((body) => body.name === name),
    );
    const thighEnd = new Vector3(0, view.scene.bodies[thigh].shapes[0].length / 2, 0)
      .applyQuaternion(new Quaternion().fromArray(poses, 7 * thigh + 3))
      .add(new Vector3().fromArray(poses, 7 * thigh));
    expect(thighEnd.sub(new Vector3().fromArray(poses, 7 * knee)).distanceTo(new Vector3(1.2, 0, 0))).toBeLessThan(
      0.03,
    );
    // Most of that gap lies across the camera's view, and not along it.
    expect(1.2 * Math.cos(view.scene.camera.bearing)).toBeGreaterThan(1);
  } finally {
    child.kill();
    await once(child, 'exit');
  }
});
