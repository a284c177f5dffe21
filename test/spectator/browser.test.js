import { afterAll, beforeAll, expect } from '@jest/globals';
import { planMatch, playMatch, readReplay, verifyReplay } from '../../dist/index.js';
import { pack, unpack } from '../../dist/core/message-pack.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { tabulate } from '../../dist/server/tournament/standings.js';
import { host, startServer, stepByStep } from './hosting.js';
import { atRest, browserTest, screenshot, until, usePages } from './support.js';

const MARKUP = '<script>alert(1)</script><img src=x>';
const open = usePages();
let server;

beforeAll(async () => (server = await startServer()));
afterAll(() => server.close());

async function record(arena, agents, options) {
  const { replay } = await playMatch(await planMatch({ arena, agents, options, seed: 1 }));
  return unpack(await server.recorder.ofBytes(replay).load());
}

const shelve = (recording) =>
  server.linkTo(`#/recording/${server.recordings.add({ title: 'A recording', load: async () => pack(recording) })}`);

const stepOf = async (page) => Number(await page.getByLabel('Timeline').inputValue());
const spotOf = (page, selector) => page.locator(selector).first().boundingBox();

async function playOn(page, seconds) {
  const [minutes, rest] = (await page.textContent('.clock:not(:empty)')).split(':').map(Number);
  const reached = (goal) => {
    const [minutes, rest] = document.querySelector('.clock').textContent.split(':').map(Number);
    return 60 * minutes + rest >= goal;
  };
  await until(page, reached, 60 * minutes + rest + seconds);
}

browserTest('a live match is watched from the lobby to its result, and a name stays text', async () => {
  const { roomId } = await server.request({
    arena: 'hockey',
    agents: ['chaser', 'open'],
    realTime: true,
    options: { goals: 0, seconds: 3600 },
  });
  const page = await open(server.linkTo());
  await page.getByRole('link', { name: 'Watch' }).click();
  await page.getByText('Waiting for kick-off').waitFor();

  let giveUp = false;
  const question = ({ turn }) =>
    room.sendBytes('answer', pack(giveUp ? { turn, error: MARKUP } : { turn, actions: [{}, {}] }));
  const room = await new ServerClient(server.url).join(roomId, { play: true, name: MARKUP }, { question });
  await playOn(page, 1);
  const start = await spotOf(page, '.marker.player');
  await playOn(page, 2);
  expect(await spotOf(page, '.marker.player')).not.toEqual(start);
  expect(await page.locator('.scoreboard .name').allTextContents()).toEqual(['chaser', MARKUP]);
  await screenshot(page, 'live');

  giveUp = true;
  expect(await page.textContent('.result h2')).toBe('chaser wins');
  expect(await page.textContent('.result .fault')).toBe(`${MARKUP} forfeited (crashed). ${MARKUP}`);
  expect(await page.locator('body script, body img').count()).toBe(0);
  expect(await page.getByRole('link', { name: 'Watch the replay' }).getAttribute('href')).toBe(
    `#/recording/${server.recordings.listing()[0].id}`,
  );
});

browserTest('a replay is scrubbed and stepped, and is not drawn while it stands still', async () => {
  const recording = await record('hockey', ['tactician', 'idle'], { goals: 2 });
  const goal = recording.frames.find(({ score }) => score[0] === 1).step;
  const page = await open(shelve(recording), { painted: true });
  const points = () => page.locator('.points').allTextContents();
  await until(page, () => document.querySelector('.timeline input')?.valueAsNumber > 0);
  await page.keyboard.press('Space');
  expect(await page.locator('.goal-mark').count()).toBe(2);

  await page.getByLabel('Timeline').fill(String(goal - 1));
  await atRest(page);
  expect(await points()).toEqual(['0', '0']);
  await screenshot(page, 'replay');
  const before = await page.screenshot();

  await page.keyboard.press('Period');
  await atRest(page);
  expect([await stepOf(page), await points()]).toEqual([goal, ['1', '0']]);
  expect(await page.textContent('.banner .name')).toBe('tactician');
  await screenshot(page, 'goal');
  expect((await page.screenshot()).equals(before)).toBe(false);

  await page.getByRole('button', { name: 'Next frame' }).focus();
  await page.keyboard.press('Space');
  await atRest(page);
  expect(await stepOf(page)).toBe(goal + 1);

  await page.keyboard.press('End');
  expect(await page.textContent('.result h2')).toBe('tactician wins');

  const canvas = await page.$('canvas');
  await page.getByRole('link', { name: 'Lobby' }).click();
  await page.waitForSelector('.lobby');
  expect(await canvas.evaluate((left) => left.getContext('webgl2').isContextLost())).toBe(true);
});

browserTest('a person drives a kart, and keeps the seat through a drop and a reload', async () => {
  const page = await open(server.linkTo());
  const play = stepByStep(server, page, 1);
  await host(page, 'hockey-v1', ['guest', 'idle']);
  await play(1);
  await screenshot(page, 'driving');
  await page.reload();
  await page.waitForSelector('.key-help');
  const rejoined = page.waitForResponse(/matchmake/);
  await page.evaluate(() => dispatchEvent(new Event('offline')));
  await rejoined;
  await page.getByText('Reconnecting').waitFor({ state: 'detached' });

  // From overhead, the first side faces the right of the screen, and so has the bottom to its own right.
  await page.keyboard.press('Digit2');
  await play(2);
  const travel = async (axis, steps) => {
    const start = await spotOf(page, '.driven');
    await play(steps);
    return (await spotOf(page, '.driven'))[axis] - start[axis];
  };
  const teamMate = await spotOf(page, '.player:not(.driven)');
  await page.keyboard.down('ArrowUp');
  expect(await travel('x', 12)).toBeGreaterThan(10);
  await page.keyboard.down('ArrowRight');
  expect(await travel('y', 10)).toBeGreaterThan(6);
  expect((await spotOf(page, '.player:not(.driven)')).x).toBeCloseTo(teamMate.x, 0);

  await page.keyboard.up('ArrowUp');
  await page.keyboard.up('ArrowRight');
  await page.keyboard.press('KeyQ');
  await play(1);
  expect(await page.textContent('.driven')).toBe('2');
  await page.evaluate(() => {
    const fullThrottleAndLeft = { mapping: 'standard', axes: [-1], buttons: { 7: { value: 1 } } };
    navigator.getGamepads = () => [null, fullThrottleAndLeft];
  });
  expect(await travel('y', 18)).toBeLessThan(-6);

  await page.getByRole('link', { name: 'Lobby' }).click();
  await page.getByRole('button', { name: 'Leave' }).click();
  await page.getByRole('link', { name: 'Person 1 (disconnected) v idle' }).waitFor();
});

browserTest('a battle shows health, ammunition and kills', async () => {
  const recording = await record('battle', ['hunter', 'idle'], { seconds: 20 });
  const kill = recording.frames.find(({ score }) => score[0] === 1).step;
  const page = await open(shelve(recording));
  await until(page, () => document.querySelector('.timeline input')?.valueAsNumber > 0);
  await page.keyboard.press('Space');
  await page.getByLabel('Timeline').fill(String(kill - 1));
  await atRest(page);
  expect(await page.locator('.remark').nth(1).textContent()).toBe('♥ 32  ● 5');
  expect(await page.locator('.goal-mark').first().getAttribute('title')).toMatch(/^Kill at/);
  await screenshot(page, 'battle');
});

browserTest('a person who has driven saves the replay, also after a reload and from its recording', async () => {
  const options = { players: 1, scenery: 'city', seconds: 1 };
  const { roomId } = await server.request({ arena: 'racing', agents: ['open'], realTime: true, options });
  const spectator = await new ServerClient(server.url).join(roomId, {}, {});
  const roomClosed = new Promise((resolve) => spectator.onLeave(resolve));
  const page = await open(server.linkTo(`#/seat/${roomId}`));
  const save = async () => {
    const saving = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Save the replay' }).click();
    return readReplay(await (await saving).path());
  };
  const replay = await save();
  expect([replay.steps, replay.options.scenery, (await verifyReplay(replay)).ok]).toEqual([10, 'city', true]);

  await page.reload();
  expect(await save()).toEqual(replay);
  await roomClosed;
  await page.reload();
  await page.waitForURL(`**/#/result/${roomId}`);
  await page.goto(`${server.url}/#/recording/${roomId}`);
  await page.locator('.timing').waitFor();
  await screenshot(page, 'race-recording');
  expect(await save()).toEqual(replay);
});

browserTest('a recording without agents has a caption and no scoreboard', async () => {
  const { view, frames } = await record('football', ['idle', 'idle'], { seconds: 1 });
  const page = await open(
    shelve({ view: { ...view, title: 'A clip', agents: [], teams: [] }, frames: frames.slice(0, 1) }),
  );
  expect(await page.textContent('.caption')).toBe('A clip');
  await atRest(page);
  expect(await page.locator('.scoreboard, .marker').count()).toBe(0);
  await screenshot(page, 'football');
});

browserTest('the lobby shows standings as text, and polling keeps the form and the scroll position', async () => {
  const { result } = await record('hockey', ['tactician', 'idle'], { goals: 1 });
  const entrants = [MARKUP, 'idle'].map((label) => ({ label, hash: label }));
  const outcomes = [{ entrants: [0, 1], result }];
  server.tournament = () => ({ ...tabulate(entrants, outcomes), arena: 'hockey-v1', scheduled: 2 });
  const page = await open(server.linkTo());
  await page.getByLabel('Side 2').selectOption('random');
  await page.evaluate(() => scrollTo(0, 150));
  outcomes.push(outcomes[0]);
  await page.getByText('2 of 2 matches played').waitFor();

  expect(await page.getByLabel('Side 2').inputValue()).toBe('random');
  expect(await page.evaluate(() => scrollY)).toBe(150);
  expect(await page.locator('.standings tbody th').allTextContents()).toEqual([`1${MARKUP}`, '2idle']);
  expect(await page.locator('.head-to-head td').allTextContents()).toEqual(['·', '2–0–0', '0–0–2', '·']);
  expect(await page.locator('body script, .panel img').count()).toBe(0);
  await page.setViewportSize({ width: 1000, height: 600 });
  expect(await page.$$eval('.scrolls', (all) => all.map((box) => box.scrollWidth - box.clientWidth))).toEqual([0, 0]);
  await screenshot(page, 'lobby');
});

browserTest('missing WebGL, a missing page and a missing server are each said plainly', async () => {
  const address = shelve(await record('hockey', ['idle', 'idle'], { seconds: 1 }));
  const page = await open(address, { prepare: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  expect(await page.textContent('.notice p')).toMatch(/no WebGL 2/);
  const complaints = { 'recording/none': 'no such recording', none: 'no such page', 'match/none': 'no such recording' };
  for (const [path, complaint] of Object.entries(complaints)) {
    await page.goto(`${server.url}/#/${path}`);
    await page.getByText(complaint).waitFor();
  }
  await page.context().setOffline(true);
  await page.getByRole('link', { name: 'Lobby' }).click();
  expect(await page.textContent('.sheet > .warning:not(:empty)')).toMatch(/server does not answer/);
});

browserTest('the lobby says that it is loading until the server answers', async () => {
  const prepare = () => {
    const { fetch } = window;
    const allowed = new Promise((resolve) => (window.answer = resolve));
    window.fetch = (...request) => allowed.then(() => fetch(...request));
  };
  const page = await open(server.linkTo(), { prepare });
  const loading = page.getByText('Loading…');
  await loading.waitFor();
  await page.evaluate(() => window.answer());
  await loading.waitFor({ state: 'hidden' });
  expect(await page.locator('.panel:visible').count()).toBeGreaterThan(0);
});
