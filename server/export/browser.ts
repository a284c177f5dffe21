import type { Browser } from 'playwright-core';
import which from 'which';
import { InputError, messageOf } from '../../core/errors.js';
import { headlineOf } from '../match/result.js';

const PROGRAMS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'microsoft-edge',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];
/** It draws with the GPU where there is one, and otherwise in software. */
const FLAGS = ['--enable-gpu', '--enable-unsafe-swiftshader'];

export function findBrowser(): string {
  const named = process.env.TOUCHLINE_BROWSER;
  const found = (named ? [named] : PROGRAMS).map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (found) return found;
  throw new InputError(
    `A video needs Chromium or Chrome, and ${named ?? 'neither'} was ${named ? 'not ' : ''}found. Install one, as with "apt install chromium", or give its path in TOUCHLINE_BROWSER. The Video button of "replay view" needs no program.`,
  );
}

/** The caller closes it, also when the command is interrupted. */
export async function launchBrowser(executablePath: string): Promise<Browser> {
  const { chromium } = await import('playwright-core');
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  return chromium.launch({ executablePath, args: FLAGS, ...signals }).catch((error: unknown) => {
    throw new InputError(`Cannot start ${executablePath}: ${headlineOf(messageOf(error))}`);
  });
}
