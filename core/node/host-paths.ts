// Messages and logs travel, in replays and reports and to clients. Where this machine keeps its files stays here.
import { homedir } from 'node:os';
import { parse, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageFile } from './package-file.js';

const START_OF_PATH = String.raw`(?<![\w./~-])`;
const FOLDERS = String.raw`(?:file://)?/(?:[^\s/'"]+/)+`;
const FOLDERS_ON_WINDOWS = String.raw`[A-Z]:\\(?:[^\s\\'"]+\\)*`;
const FOLDERS_OF_ANY_PATH = new RegExp(`${START_OF_PATH}(?:${FOLDERS}|${FOLDERS_ON_WINDOWS})`, 'g');

const literally = (text: string): string => text.replace(/[^\w\s]/g, '\\$&');

/** Gives each path from the first that holds it of these folders, the working folder, Touchline's and the home. */
export function shortenPaths(text: string, ...folders: readonly string[]): string {
  const roots = [
    ...[...folders, process.cwd()].map((folder) => [folder, '']),
    [packageFile(''), `touchline${sep}`],
    [homedir(), `~${sep}`],
  ];
  return roots.reduce((shortened, [folder, name]) => shortened.replace(startIn(resolve(folder)), name), text);
}

/** For a client, who has no use for any of this machine's folders. */
export const hidePaths = (text: string): string => shortenPaths(text).replace(FOLDERS_OF_ANY_PATH, '');

/** Matches the folder at the start of a path or of a stack's URL. Every path starts in the root, so that matches none. */
function startIn(folder: string): RegExp {
  if (folder === parse(folder).root) return /(?!)/;
  const spellings = [folder + sep, pathToFileURL(folder + sep).pathname].map(literally);
  return new RegExp(`${START_OF_PATH}(?:file://)?(?:${spellings.join('|')})`, 'g');
}
