import { afterAll, beforeAll, expect } from '@jest/globals';
import { unpack } from '../../dist/core/message-pack.js';
import { host, startServer, stepByStep } from './hosting.js';
import { browserTest, PHONE, screenshot, textOnceShown, usePages } from './support.js';

const ENDLESS = 'seconds=3600 goals=0';
const open = usePages();
let server;

beforeAll(async () => (server = await startServer()));
afterAll(() => server.close());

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
  const page = await open(server.linkTo());
  await host(page, 'hockey-v1', ['guest', 'open'], ENDLESS);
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
  await page.waitForSelector('.key-help');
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
  const page = await open(server.linkTo(), PHONE);
  await host(page, 'hockey-v1', ['guest', 'idle'], ENDLESS);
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

browserTest('the maze opens from overhead, after a countdown', async () => {
  const page = await open(server.linkTo());
  await host(page, 'maze-v1', ['guest'], 'variant=random seconds=3600');
  expect(await textOnceShown(page, '.countdown')).toBe('321');
  await page.waitForSelector('.cameras [aria-pressed=true]:text("Overhead")');
  await page.waitForSelector('.countdown', { state: 'detached' });
});

browserTest('in the maze, each arrow moves the way that it points', async () => {
  const page = await open(server.linkTo());
  // With the seed 3, the ways up and to the right are open.
  const play = stepByStep(server, page, 3);
  await host(page, 'maze-v1', ['guest'], 'variant=random');
  await play(1);
  const start = await page.locator('.driven').boundingBox();
  const cellAfter = async (key) => {
    await page.keyboard.press(key);
    await play(2);
    const { x, y } = await page.locator('.driven').boundingBox();
    return [x - start.x, y - start.y].map((pixels) => Math.round(pixels / 22) + 0);
  };
  expect(await cellAfter('ArrowUp')).toEqual([0, -1]);
  expect(await cellAfter('ArrowDown')).toEqual([0, 0]);
  expect(await cellAfter('ArrowRight')).toEqual([1, 0]);
});
