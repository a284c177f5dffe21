import { afterAll, beforeAll, expect } from '@jest/globals';
import { unpack } from '../../dist/core/message-pack.js';
import { MatchServer } from '../../dist/index.js';
import { browserTest, PHONE, screenshot, until, usePages } from './support.js';

const open = usePages();
let server;

beforeAll(async () => {
  server = await MatchServer.start({ port: 0, workers: 1, timeControl: { startup: 120, bank: 120 } });
});
afterAll(() => server.close());

async function host(arena, sides, options, device) {
  const page = await open(server.linkTo(), device);
  await page.getByLabel('Arena', { exact: true }).selectOption(arena);
  for (const [side, agent] of sides.entries()) await page.getByLabel(`Side ${side + 1}`, { exact: true }).selectOption(agent);
  await page.getByLabel('Options').fill(options);
  await page.getByRole('button', { name: 'Start match' }).click();
  return page;
}

const linkForFriend = (page) => page.getByRole('textbox', { name: 'Link for a friend', exact: true }).inputValue();

/** Resolves once the server hears an answer in which the first side's players do this. */
function heard(...expected) {
  const [match] = server.matches.slice(-1);
  const { answer } = Object.getPrototypeOf(match);
  const wanted = expected.map((action) => expect.objectContaining(action));
  return new Promise((resolve) => {
    match.answer = (connection, bytes) => {
      answer.call(match, connection, bytes);
      const { actions } = unpack(bytes);
      if (actions && wanted.every((action, player) => action.asymmetricMatch(actions[player]))) resolve();
    };
  });
}

const isInSight = (locator) =>
  locator.evaluateAll((all) =>
    all.every((one) => {
      const { left, right, top, bottom } = one.getBoundingClientRect();
      const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && one.contains(onTop);
    }),
  );

browserTest("a host's link seats a friend, leaving asks first, and both can play again", async () => {
  const page = await host('hockey-v1', ['guest', 'open'], '');
  const friend = await open(await linkForFriend(page), PHONE);
  await friend.waitForSelector('.key-help');
  await page.waitForSelector('.key-help');
  const address = page.url();

  await page.goBack();
  await page.getByText('You would forfeit it').waitFor();
  await page.keyboard.press('Space');
  await page.waitForURL(address);
  expect(await page.locator('dialog').count()).toBe(0);

  await friend.getByRole('link', { name: 'Lobby' }).tap();
  await friend.getByRole('button', { name: 'Leave' }).tap();
  expect(await page.textContent('.result h2')).toBe('Person 1 wins');
  expect(await page.textContent('.result .fault')).toBe(
    'Person 2 forfeited (disconnected). The player left the match.',
  );

  await page.getByRole('button', { name: 'Play again' }).focus();
  await page.keyboard.press('Space');
  await friend.goto(await linkForFriend(page));
  await friend.waitForSelector('.key-help');
  await page.getByRole('link', { name: 'Lobby' }).click();
  await page.getByRole('button', { name: 'Leave' }).click();
  expect(await friend.textContent('.result h2')).toBe('Person 2 wins');
  expect(await isInSight(friend.locator('.result h2, .result .actions > *'))).toBe(true);
  await screenshot(friend, 'result-phone');

  await friend.getByRole('button', { name: 'Play again' }).tap();
  await friend.getByText('Waiting for the host').waitFor();
  await friend.getByRole('link', { name: 'Watch the replay' }).tap();
  await friend.getByLabel('Timeline').waitFor();
});

browserTest('two thumbs drive a kart by the stick and the buttons, and so does a gamepad', async () => {
  const page = await host('hockey-v1', ['guest', 'idle'], '', PHONE);
  await page.waitForSelector('.stick');
  expect(await isInSight(page.locator('.stick, .key-help button:visible, .corner a, .cameras button'))).toBe(true);
  await screenshot(page, 'touch');
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send('Input.dispatchTouchEvent', { type, touchPoints });
  const on = async (id, locator, right = 0, down = 0) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { id, x: x + (width * (1 + right)) / 2, y: y + (height * (1 + down)) / 2 };
  };
  const stick = page.locator('.stick');
  const nitro = await on(1, page.getByRole('button', { name: 'Nitro' }));

  await touch('touchStart', await on(0, stick, 0, -0.9));
  await heard({ acceleration: 1, steer: expect.closeTo(0), nitro: 0 });
  const pastTheRim = await on(0, stick, 1.1, -1.1);
  await touch('touchMove', pastTheRim);
  await touch('touchStart', pastTheRim, nitro);
  await heard({ acceleration: expect.closeTo(1, 1), steer: expect.closeTo(-1, 1), nitro: 1 });
  await touch('touchEnd');
  await heard({ acceleration: 0, steer: 0, nitro: 0 });

  const hold = (axes, values) =>
    page.evaluate(
      ([axes, values]) => {
        const buttons = Array.from({ length: 17 }, (_, button) => ({ value: values[button] ?? 0 }));
        navigator.getGamepads = () => [null, { mapping: 'standard', axes, buttons }];
        dispatchEvent(new Event('gamepadconnected'));
      },
      [axes, values],
    );
  await hold([-0.56, 0.9], { 7: 0.25, 2: 1 });
  await heard({ acceleration: 0.25, steer: expect.closeTo(0.5), brake: 0, drift: 1 });
  expect(await page.getByRole('button', { name: 'Nitro' }).innerText()).toMatch(/^A\s*Nitro$/);
  await hold([0.1, 0], { 5: 1, 15: 1 });
  await heard({}, { steer: -1, drift: 0 });
  await hold([0.1, 0], {});
  await heard({}, { steer: 0 });
});

browserTest('the maze opens from overhead after a countdown, and each arrow moves the way that it points', async () => {
  // With the seed 3, the ways up and to the right are open.
  const prepare = () => (Math.random = () => 3 / 2 ** 31);
  const page = await host('maze-v1', ['guest'], 'variant=random', { prepare });
  await page.waitForSelector('.countdown');
  await page.waitForSelector('.cameras [aria-pressed=true]:text("Overhead")');
  await page.waitForSelector('.countdown', { state: 'detached' });
  const hasMoved = ([{ x, y }, right, down]) => {
    const now = document.querySelector('.driven').getBoundingClientRect();
    return Math.round((now.x - x) / 22) === right && Math.round((now.y - y) / 22) === down;
  };
  const start = await page.locator('.driven').boundingBox();
  for (const [key, right, down] of [
    ['ArrowUp', 0, -1],
    ['ArrowDown', 0, 0],
    ['ArrowRight', 1, 0],
  ]) {
    await page.evaluate((code) => {
      for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, { code }));
    }, key);
    await until(page, hasMoved, [start, right, down]);
  }
});
