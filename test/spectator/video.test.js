import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { pack } from '../../dist/core/message-pack.js';
import { MatchServer, planMatch, playMatch } from '../../dist/index.js';
import { exportVideo } from '../../dist/server/export/video.js';
import { openVerifying } from '../../dist/server/match/playback.js';
import { recordingOf } from '../../dist/server/match/recording.js';
import { episodeArena } from '../../dist/training/environment/episode-replay.js';
import { recordEpisode } from '../../dist/training/environment/record-episode.js';
import { scratchFolder, touchline } from '../support/cli.js';
import { atRest, browserTest, until, usePages } from './support.js';

const scratch = scratchFolder();
const open = usePages();
let server, file, playback, recording, goal;

beforeAll(async () => {
  server = await MatchServer.start({ port: 0, workers: 1 });
  const spec = await planMatch({ arena: 'hockey', agents: ['tactician', 'idle'], options: { goals: 2 }, seed: 1 });
  file = scratch.write('match.replay', (await playMatch(spec)).replay);
  playback = await openVerifying(file);
  recording = await recordingOf(playback);
  goal = recording.frames.find(({ score }) => score[0] === 1).step;
});
afterAll(() => server.close());

/** Runs in a page: the size of each picture of a file, and its colour at a spot. */
async function picturesOf({ bytes, type, x, y }) {
  const decoder = new ImageDecoder({ data: Uint8Array.from(bytes), type });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const pictures = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    const brush = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext('2d');
    brush.drawImage(image, 0, 0);
    const [red, , blue] = brush.getImageData(x, y, 1, 1).data;
    pictures.push({ size: [image.displayWidth, image.displayHeight], ms: image.duration / 1000, red, blue });
  }
  return pictures;
}

browserTest("the command's GIF shows the ice, and then a goal's banner over it", async () => {
  const range = ['--from', (goal - 1) / 10, '--to', (goal + 0.5) / 10, '--rate', 10, '--speed', 1.5];
  const out = scratch.path('goal.gif');
  const { json } = await touchline([
    'replay',
    'export',
    file,
    out,
    ...range,
    '--camera',
    'overhead',
    '--size',
    '320x180',
    '--json',
  ]);
  expect(json).toMatchObject({ ok: true, pictures: 2 });
  const page = await open(server.linkTo());
  const [before, after] = await page.evaluate(picturesOf, {
    bytes: [...readFileSync(out)],
    type: 'image/gif',
    x: 120,
    y: 85,
  });
  expect([before.size, before.ms]).toEqual([[320, 180], 100]);
  expect(Math.min(before.red, before.blue)).toBeGreaterThan(150);
  expect(after.red - after.blue).toBeGreaterThan(100);
});

browserTest("a sheet of an episode's pictures has the footballer's shirt in the middle of each", async () => {
  const { replay } = await recordEpisode({ task: 'football/follow', agent: 'idle' });
  const episode = await openVerifying(scratch.write('episode.replay', replay), undefined, episodeArena);
  const out = scratch.path('sheet.png');
  await exportVideo(episode, out, { to: 0.05, rate: 20, player: 0, width: 160, height: 200 });
  const page = await open(server.linkTo());
  for (const x of [80, 240]) {
    const [sheet] = await page.evaluate(picturesOf, { bytes: [...readFileSync(out)], type: 'image/png', x, y: 82 });
    expect(sheet.size).toEqual([320, 200]);
    expect(sheet.red - sheet.blue).toBeGreaterThan(80);
  }
});

browserTest("a bot's drawings are filmed only when they are asked for", async () => {
  const bot = scratch.write(
    'drawer.js',
    `export default ({ debug }) => ({ act: (seen) => (debug.point([0, 0], { colour: '#00f' }), seen.map(() => ({}))) });`,
  );
  const { replay } = await playMatch(
    await planMatch({ arena: 'hockey', agents: [bot, 'idle'], options: { seconds: 1 } }),
  );
  const drawn = await openVerifying(scratch.write('drawn.replay', replay));
  const page = await open(server.linkTo());
  const blueAtTheCentre = async (drawings) => {
    const out = scratch.path('drawn.png');
    await exportVideo(drawn, out, { to: 0, camera: 'overhead', width: 160, height: 120, drawings });
    const [{ red, blue }] = await page.evaluate(picturesOf, {
      bytes: [...readFileSync(out)],
      type: 'image/png',
      x: 80,
      y: 60,
    });
    return blue - red > 200;
  };
  expect([await blueAtTheCentre(), await blueAtTheCentre(true)]).toEqual([false, true]);
});

browserTest('a recording plays while it arrives, waits where it has not, and its button saves an MP4', async () => {
  const { frames, ...start } = recording;
  const [first, second] = [gate(), gate()];
  async function* parts() {
    yield pack({ ...start, frames: frames.slice(0, 11) });
    await first.promise;
    yield pack({ frames: frames.slice(11, goal + 2) });
    await second.promise;
    yield pack({ frames: [], error: 'It does not <b>verify</b>.' });
  }
  const page = await open(server.linkTo(`#/recording/${server.recordings.add({ parts })}`));
  await until(page, () => document.querySelector('.timeline input')?.valueAsNumber === 10);
  expect(await page.textContent('.loading')).toBe(`Simulating the match: ${Math.floor(1000 / start.lastStep)}%`);
  await page.keyboard.press('Space');
  await page.getByLabel('Timeline').fill(String(goal));
  await page.getByText('Simulating up to this moment').waitFor();
  first.resolve();
  await page.waitForSelector('.banner');
  await atRest(page);
  expect([await page.locator('.goal-mark').count(), await page.locator('.notice').count()]).toEqual([1, 0]);

  await page.getByRole('button', { name: 'Video…' }).click();
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await page.getByText('has not been simulated that far').waitFor();
  await page.getByLabel('From').fill('1');
  await page.getByLabel('To, in').fill('1.1');
  await page.getByLabel('Size').selectOption('640x360');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByLabel('From').press('Enter')]);
  const input = new Input({ source: new BufferSource(readFileSync(await download.path())), formats: ALL_FORMATS });
  const track = await input.getPrimaryVideoTrack();
  expect([download.suggestedFilename(), track.displayWidth, track.displayHeight]).toEqual([
    'hockey-v1-1s.mp4',
    640,
    360,
  ]);
  expect(await track.computePacketStats()).toMatchObject({ packetCount: 4, averagePacketRate: expect.closeTo(30) });

  second.resolve();
  expect(await page.textContent('.loading.fault')).toBe('It does not <b>verify</b>.');
});

function gate() {
  let resolve;
  return { promise: new Promise((opened) => (resolve = opened)), resolve };
}

test.each([
  ['bad.mp4', { width: 321, height: 180 }, /must be even/],
  ['bad.gif', { rate: 60 }, /at most 50 pictures a second/],
  ['bad.png', { rate: 100 }, /holds at most 2.9 s of play/],
  ['bad.mp4', { player: 4 }, /numbered from 0 to 3/],
  ['bad.mp4', { player: 1, camera: 'overhead' }, /follows no player/],
  ['bad.mp4', { from: 900 }, /lasts only/],
])('%s with %j is refused at once', async (name, request, message) => {
  await expect(exportVideo(playback, scratch.path(name), request)).rejects.toThrow(message);
  expect(readdirSync(scratch.path()).filter((entry) => entry.startsWith('bad'))).toEqual([]);
});

browserTest('a video replaces no other kind of file', async () => {
  const notes = scratch.write('notes.mp4', 'notes');
  await expect(exportVideo(playback, notes)).rejects.toThrow(/is not an MP4 video/);
  expect(readFileSync(notes, 'utf8')).toBe('notes');
});

test('without a browser, the command says what to install', async () => {
  const { code, stderr } = await touchline(['replay', 'export', file, scratch.path('none.mp4')], {
    env: { ...process.env, TOUCHLINE_BROWSER: 'no-such-browser' },
  });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/no-such-browser.*apt install chromium/)]);
});
