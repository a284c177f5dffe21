import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { pack, unpack } from '../../dist/core/message-pack.js';
import { MatchServer, readReplay } from '../../dist/index.js';
import { openVerifying } from '../../dist/server/match/playback.js';
import { joinParts, partsOf, shareParts } from '../../dist/server/match/recording.js';
import { encodeReplay } from '../../dist/server/match/replay.js';
import { fromRoot, scratchFolder } from '../support/cli.js';

const GOLDEN = fromRoot('test/fixtures/hockey-v1.replay');
const scratch = scratchFolder();
let server;
beforeAll(async () => (server = await MatchServer.start({ port: 0, workers: 1 })));
afterAll(() => server.close());

const get = (path, token = server.watchToken) =>
  fetch(`${server.url}/api/recordings/${path}`, { headers: { authorization: `Bearer ${token}` } });

async function partsAt(id) {
  const parts = [];
  const body = Buffer.from(await (await get(`${id}/parts`)).arrayBuffer());
  for (let at = 0; at < body.length;) {
    const length = body.readUInt32LE(at);
    parts.push(unpack(body.subarray(at + 4, (at += 4 + length))));
  }
  return parts;
}

test('the parts of a recording begin with one frame, and add up to the whole', async () => {
  const id = server.recordings.add(server.recorder.ofFile(GOLDEN));
  const parts = await partsAt(id);
  const whole = unpack(Buffer.from(await (await get(id)).arrayBuffer()));
  expect([parts[0].frames.length, parts[0].lastStep]).toEqual([1, whole.frames.length - 1]);
  expect(Buffer.from(pack(await joinParts(parts))).equals(pack(whole))).toBe(true);
  expect((await get(`${id}/parts`, 'wrong')).status).toBe(401);
});

test('a reader who leaves gives its place back, and a damaged replay is refused', async () => {
  const shelved = server.recorder.ofFile(GOLDEN);
  for (let reader = 0; reader < 10; reader++) {
    const parts = shelved.parts();
    expect(unpack((await parts.next()).value).frames).toHaveLength(1);
    await parts.return();
  }
  const refused = await get(
    `${server.recordings.add(server.recorder.ofBytes(readFileSync(GOLDEN).subarray(0, 99)))}/parts`,
  );
  expect([refused.status, (await refused.json()).error]).toEqual([400, expect.stringMatching(/cut short/)]);
});

test("an error after the first part is the last part, without this machine's paths", async () => {
  async function* parts() {
    yield pack({ frames: [] });
    throw new Error(`Cannot open '${scratch.path('lost.replay')}'`);
  }
  expect((await partsAt(server.recordings.add({ parts }))).at(-1).error).toBe("Cannot open 'lost.replay'");
});

test('a replay that parts from its match fails there, for every reader', async () => {
  const replay = await readReplay(GOLDEN);
  replay.actions.fill(0, 0, 500);
  const playback = await openVerifying(scratch.write('forged.replay', encodeReplay(replay)));
  let reached;
  const check = (moment) => ((reached = moment.recorder.steps), playback.check(moment));
  const read = shareParts(partsOf({ ...playback, check }));
  for (let time = 0; time < 2; time++)
    await expect(joinParts(read())).rejects.toThrow(/parts from the replay by 10.0 s/);
  expect(reached).toBe(101);
});
