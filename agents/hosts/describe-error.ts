import { unescape } from 'node:querystring';
import { inspect } from 'node:util';
import { packageFile } from '../../core/node/package-file.js';

const MAX_FRAMES = 4;
const OURS = packageFile('dist/');

/** What a user's code threw, with the frames of its stack that are the user's own. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return `It threw ${inspect(error)}.`;
  const frames = (error.stack ?? '')
    .split('\n')
    .filter((line) => /^\s+at .*:\d+/.test(line))
    .map((line) => line.replace(/file:\/\/\S+/, (url) => unescape(url)))
    .filter((line) => !line.includes('node:') && !line.includes(OURS))
    .slice(0, MAX_FRAMES);
  return [`${error.name}: ${error.message}`, ...frames].join('\n').replace(/file:\/\/|\?instance=\d+/g, '');
}
