import { afterAll, afterEach, expect } from '@jest/globals';
import { chromium, firefox } from 'playwright-core';
import which from 'which';
import { fromRoot, testNeeding } from '../support/cli.js';

const executablePath = which.sync('chromium', { nothrow: true }) ?? which.sync('chromium-browser', { nothrow: true });
const args = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-gpu-compositing',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
];
/** Playwright drives an ordinary Firefox through WebDriver BiDi. */
async function launchFirefox(options) {
  const browser = await firefox.launch({ ...options, channel: 'moz-firefox' });
  // It asks every new page to emulate media features, which Firefox ESR cannot, and has no option to leave that out.
  const session = browser._connection.toImpl(browser)._browserSession;
  const send = session.send.bind(session);
  session.send = async (method, ...rest) => method === 'emulation.setMediaFeaturesOverride' || send(method, ...rest);
  return browser;
}

export const BROWSERS = {
  Chromium: { executablePath, launch: (options) => chromium.launch({ ...options, args }) },
  Firefox: {
    executablePath: which.sync('firefox-esr', { nothrow: true }) ?? which.sync('firefox', { nothrow: true }),
    launch: launchFirefox,
  },
};
/** For each wait. It is less than a test has, so that a failure says what the page never did. */
const TIMEOUT_MS = 200_000;
const SAVES_SCREENSHOTS = Boolean(process.env.SCREENSHOTS);
/** Between frames. Drawing in software would otherwise take every core. */
const REFRESH_MS = { painted: 600, unpainted: 150 };

export const browserTest = testNeeding('chromium on the PATH', executablePath);

/** Runs in the page. */
function slowDisplay(refreshMs) {
  const request = window.requestAnimationFrame;
  window.framesAwaited = 0;
  window.requestAnimationFrame = (draw) => {
    window.framesAwaited++;
    const drawAndCount = (now) => {
      draw(now);
      window.framesAwaited--;
    };
    return setTimeout(() => request(drawAndCount), refreshMs);
  };
}

/** Runs in the page. */
function keepAddedNodes() {
  window.addedNodes = [];
  const keep = (changes) => window.addedNodes.push(...changes.flatMap(({ addedNodes }) => [...addedNodes]));
  new MutationObserver(keep).observe(document, { childList: true, subtree: true });
}

/** Runs in the page. Scenes are built, and shaders compiled and checked, but WebGL fills in no pixels. */
function leaveUnpainted() {
  for (const call of ['clear', 'drawArrays', 'drawElements']) WebGL2RenderingContext.prototype[call] = () => {};
}

/**
 * Returns a function that opens a page. A test that looks at the 3D picture asks for it to be `painted`.
 * A test fails if its page throws, or asks anything of another origin.
 */
export function usePages(name = 'Chromium', downloadsPath) {
  const { launch, ...options } = BROWSERS[name];
  let browser;
  const faults = [];
  afterAll(() => browser?.close());
  afterEach(async () => {
    for (const context of browser?.contexts() ?? []) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });
  return async (url, { prepare, painted = SAVES_SCREENSHOTS, origins = [new URL('.', url).href], ...device } = {}) => {
    browser ??= await launch({ ...options, downloadsPath });
    const page = await browser.newPage({ viewport: { width: 600, height: 380 }, reducedMotion: 'reduce', ...device });
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (message) => /THREE\.|Content Security/.test(message.text()) && faults.push(message.text()));
    page.on(
      'request',
      (request) => origins.some((origin) => request.url().startsWith(origin)) || faults.push(request.url()),
    );
    await page.addInitScript(slowDisplay, painted ? REFRESH_MS.painted : REFRESH_MS.unpainted);
    await page.addInitScript(keepAddedNodes);
    if (!painted) await page.addInitScript(leaveUnpainted);
    if (prepare) await page.addInitScript(prepare);
    await page.goto(url);
    return page;
  };
}

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export const until = (page, condition, argument) => page.waitForFunction(condition, argument, { polling: 100 });

/** Waits until the page has stopped drawing. */
export const atRest = (page) => until(page, () => window.framesAwaited === 0);

/** Waits until all of a recording has arrived. Before that, a page also comes to rest where it waits for more. */
export const loaded = (page) => page.waitForSelector('.loading[hidden]', { state: 'attached' });

/** The text of something that is shown only for a while, and that a slow page may add and remove between two looks. */
export async function textOnceShown(page, selector) {
  const find = (wanted) => window.addedNodes.find((node) => node.matches?.(wanted))?.textContent;
  return (await until(page, find, selector)).jsonValue();
}

export async function screenshot(page, name) {
  if (SAVES_SCREENSHOTS) await page.screenshot({ path: fromRoot(`screenshots/${name}.png`) });
}
