// Which files a bot's code may load, as far as its text shows.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';

const QUOTED = /["'`](?<quoted>[\p{L}\p{M}\p{N}_ ./@+=-]{1,200})(?=["'`])/u;
const PYTHON_IMPORT =
  /^[ \t]*(?:from[ \t]+(?<from>[\w.]{1,200})[ \t]+)?import[ \t]+(?=(?<names>\([\w,\s]{1,2000}|[\w., \t]{1,200}))/u;
const MENTION = new RegExp(`${QUOTED.source}|${PYTHON_IMPORT.source}`, 'gmu');
/** What stands between the pieces of `join('runs', 'mine')`, or of Python's `Path("runs") / "mine"`. */
const BETWEEN_PIECES = /["'`]\)?[ \t]*[,/][ \t]*["'`]/g;

/** The paths that a source file may mean: its imports, the data that it loads, and the builds that it plays through. */
export function pathsMentioned(file: string): string[] {
  const text = readFileSync(file, 'utf8');
  const mentions = [text, text.replace(BETWEEN_PIECES, '/')].flatMap((version) => [...version.matchAll(MENTION)]);
  const spellings = mentions.flatMap(({ groups }) => {
    const { quoted, from, names } = groups!;
    return quoted ? spellingsOf(quoted) : modulesImported(from, names).flatMap(filesOfModule);
  });
  const beside = (path: string): string => resolve(dirname(file), path);
  // A path that is opened as it stands is relative to the working folder.
  const opened = mentions
    .flatMap(({ groups }) => groups!.quoted ?? [])
    .filter((path) => extname(path) !== '' && !existsSync(beside(path)));
  return [...new Set([...spellings.map(beside), ...opened.map((path) => resolve(path))])];
}

/** A build's manifest holds the hash of each of its networks. */
const spellingsOf = (path: string): string[] => [
  ...[path, `${path}.ts`, `${path}.js`, path.replace(/js$/, 'ts')],
  `${path}/agent.json`,
];

function modulesImported(from: string | undefined, list: string): string[] {
  const names = list.replace(/\sas\s+\w+/g, '').match(/[\w.]+/g) ?? [];
  return from === undefined ? names : [from, ...names.map((name) => from.replace(/[^.]$/, '$&.') + name)];
}

/** Each leading dot after the first goes up a folder. */
function filesOfModule(module: string): string[] {
  const [, dots, name] = /^\.?(\.*)(.*)/.exec(module)!;
  const path = join('../'.repeat(dots.length), name.replaceAll('.', '/'));
  return [`${path}.py`, join(path, '__init__.py')];
}
