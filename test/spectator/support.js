import { afterAll, afterEach, expect } from '@jest/globals';
import { chromium } from 'playwright-core';
import which from 'which';
import { fromRoot, testNeeding } from '../support/cli.js';

const executablePath = which.sync('chromium', { nothrow: true }) ?? which.sync('chromium-browser', { nothrow: true });
const args = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
];
const TIMEOUT_MS = 180_000;

export const browserTest = (name, run) => testNeeding('chromium on the PATH', executablePath)(name, run, TIMEOUT_MS);

/** Runs in the page. Drawing in software would take every core, so the display refreshes slowly. */
function slowDisplay() {
  const request = window.requestAnimationFrame;
  window.framesAwaited = 0;
  window.requestAnimationFrame = (draw) => {
    window.framesAwaited++;
    const drawAndCount = (now) => {
      draw(now);
      window.framesAwaited--;
    };
    return setTimeout(() => request(drawAndCount), 600);
  };
}

/** Returns a function that opens a page. A test fails if its page throws, or asks anything of another origin. */
export function usePages() {
  let browser;
  const faults = [];
  afterAll(() => browser?.close());
  afterEach(async () => {
    for (const context of browser?.contexts() ?? []) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });
  return async (url, prepare) => {
    browser ??= await chromium.launch({ executablePath, args });
    const page = await browser.newPage({ viewport: { width: 600, height: 380 }, reducedMotion: 'reduce' });
    page.setDefaultTimeout(TIMEOUT_MS / 2);
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (message) => /THREE\.|Content Security/.test(message.text()) && faults.push(message.text()));
    page.on('request', (request) => request.url().startsWith(new URL('.', url).href) || faults.push(request.url()));
    await page.addInitScript(slowDisplay);
    if (prepare) await page.addInitScript(prepare);
    await page.goto(url);
    return page;
  };
}

export const until = (page, condition, argument) => page.waitForFunction(condition, argument, { polling: 100 });

/** Waits until the page has stopped drawing. */
export const atRest = (page) => until(page, () => window.framesAwaited === 0);

export const screenshot = (page, name) => page.screenshot({ path: fromRoot(`screenshots/${name}.png`) });
