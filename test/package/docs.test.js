// What the docs show must be there for somebody who has only the installed package.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from '@jest/globals';
import { globSync } from 'tinyglobby';
import { COMMAND, fromRoot, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const read = (file) => readFileSync(fromRoot(file), 'utf8');
const manifest = JSON.parse(read('package.json'));
const shipped = globSync([...manifest.files, 'README.md', 'LICENSE'], { cwd: fromRoot('.') });
const pages = shipped.filter((file) => file.endsWith('.md'));
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));
const blocksOf = (page) => all(read(page), /^```[jt]s\n(.*?)^```/gms).flat();
const proseOf = (page) => read(page).replace(/^```.*?^```/gms, '');
const namesIn = (list) => list.match(/\w+/g).filter((word) => word !== 'type');

/** Read from the source, since a type leaves no trace in what is built. */
function exportsOf(file) {
  const source = read(file.replace(/\.js$/, '.ts'));
  return [
    ...all(source, /^export (?:type )?\{(.*?)\}/gms)
      .flat()
      .flatMap(namesIn),
    ...all(source, /^export (?:async )?(?:function|const|class) (\w+)/gm).flat(),
    ...all(source, /^export \* from '(.*)'/gm).flatMap(([path]) => exportsOf(posix.join(file, '..', path))),
  ];
}

test('every name that the docs import is exported', () => {
  const imports = pages.flatMap((page) =>
    all(blocksOf(page).join('\n'), /^import (?:type )?\{([^}]*)\} from 'touchline(.*?)'/gm).flatMap(([list, path]) =>
      namesIn(list).map((name) => ({ page, name, entry: manifest.exports[`.${path}`]?.default })),
    ),
  );
  expect(imports.length).toBeGreaterThan(30);
  expect(imports.filter(({ name, entry }) => !entry || !exportsOf(entry.replace('dist/', '')).includes(name))).toEqual(
    [],
  );
});

test('every relative link leads to a file and a heading that ship', () => {
  const anchorOf = ([heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const links = pages.flatMap((page) =>
    all(proseOf(page), /\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g).map(([path, anchor]) => ({
      page,
      file: path ? posix.join(page, '..', path) : page,
      anchor,
    })),
  );
  const exists = ({ file, anchor }) =>
    shipped.some((path) => path === file || path.startsWith(posix.join(file, '/'))) &&
    (!anchor ||
      all(proseOf(file), /^#+ (.*)/gm)
        .map(anchorOf)
        .includes(anchor));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter((link) => !exists(link))).toEqual([]);
});

test('the examples of the library run', () => {
  mkdirSync(scratch.path('node_modules'));
  symlinkSync(fromRoot('.'), scratch.path('node_modules/touchline'));
  const examples = [
    ...['builds', 'cameras', 'football'].flatMap((page) => blocksOf(`docs/${page}.md`)),
    blocksOf('docs/engine.md').join('\n'),
  ];
  examples.forEach((code, index) => scratch.write(`example${index}.ts`, code));
  scratch.write('all.ts', examples.map((_, index) => `await import('./example${index}.ts');`).join('\n'));
  execFileSync(process.execPath, [COMMAND, 'run', 'all.ts'], { cwd: scratch.path() });
  expect(JSON.parse(readFileSync(scratch.path('mine/agent.json'))).name).toBe('mine');
});
