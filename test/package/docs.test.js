// What the docs show must be there for somebody who has only the installed package.
// scripts/check-package.sh also runs the README and the guides from the tarball.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from '@jest/globals';
import { Command } from 'commander';
import { globSync } from 'tinyglobby';
import { COMMANDS } from '../../dist/cli/commands.js';
import { parseCurriculum } from '../../dist/training/curriculum/parse.js';
import { readSource } from '../../dist/training/curriculum/source.js';
import { withinBudget } from '../../scripts/docs/budgets.js';
import { brokenLinks, stepsOf } from '../../scripts/docs/pages.js';
import { fromRoot, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const read = (file) => readFileSync(fromRoot(file), 'utf8');
const manifest = JSON.parse(read('package.json'));
const shipped = globSync([...manifest.files, 'README.md', 'LICENSE'], { cwd: fromRoot('.') });
const pages = shipped.filter((file) => file.endsWith('.md'));
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));
const blocksOf = (page) => all(read(page), /^```[jt]s\n(.*?)^```/gms).flat();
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
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.filter(({ name, entry }) => !entry || !exportsOf(entry.replace('dist/', '')).includes(name))).toEqual(
    [],
  );
});

test('every relative link leads to a file and a heading that ship', async () => {
  expect(await brokenLinks(fromRoot('.'), shipped)).toEqual([]);
});

test('a link to a missing file, heading or picture is found, wherever it is written', async () => {
  scratch.write('site/docs/b.md', '# The `b` page\n\n## Keys\n\n## Keys\n\n```\n# Not a heading\n```\n');
  const sound = ['docs/b.md#the-b-page', 'docs/b.md#keys-1', 'docs/', '#a', 'https://example.com/#nowhere'];
  const broken = ['c.md', 'docs/b.md#keys-2', 'docs/b.md#not-a-heading', '#b', '../site/../a.md'];
  const links = [...sound, ...broken].map((url) => `| [link](${url}) |`);
  scratch.write(
    'site/a.md',
    ['# A', '', '| Links |', '| - |', ...links, '', '![](a.png)', '', '[name]: d.md'].join('\n'),
  );
  const found = await brokenLinks(scratch.path('site'), ['a.md', 'docs/b.md']);
  expect(found.map((link) => link.split(': ')[1])).toEqual([...broken, 'a.png', 'd.md']);
});

test('every command that a page names has the flags that it is given', () => {
  const program = new Command('touchline');
  for (const register of COMMANDS) register(program);
  const commandOf = (parent, [word, ...rest]) => {
    const command = parent.commands.find((each) => each.name() === word);
    return command ? commandOf(command, rest) : parent;
  };
  const uses = pages
    .filter((page) => page !== 'CHANGELOG.md')
    .flatMap((page) => all(read(page), /(?:`|^|npx )touchline ([a-z][^`\n#|]*)/gm).map(([line]) => ({ page, line })));
  const isWrong = ({ line }) => {
    const command = commandOf(program, line.split(' '));
    const known = ['--json', '--help', ...command.options.map(({ long }) => long)];
    const flags = command.name() === 'run' ? [] : all(line, / (--[\w-]+)/g).flat();
    return command === program || flags.some((flag) => !known.includes(flag));
  };
  expect(uses.length).toBeGreaterThan(50);
  expect(uses.filter(isWrong)).toEqual([]);
});

// They are run without their gates, which no short run would pass.
test('the curricula in the guides are sound as they are written', async () => {
  const guides = pages.filter((page) => page === 'README.md' || page.startsWith('docs/guides/'));
  const steps = (await Promise.all(guides.map((page) => stepsOf(fromRoot(page))))).flat();
  const curricula = steps.filter(({ text }) => /^stages:/m.test(text ?? ''));
  expect(curricula.length).toBeGreaterThan(0);
  for (const { file, text } of curricula) {
    scratch.write(file, text);
    parseCurriculum(readSource(scratch.path(file)));
  }
});

test("a guide's steps are its saved files and its commands, and any other code is refused", async () => {
  const stepsIn = (...blocks) => (scratch.write('guide.md', blocks.join('\n\n')), stepsOf(scratch.path('guide.md')));
  const [saved, script] = ['It drives. Save this as\n`bot.js`:', '```js\nact();\n```'];
  expect(await stepsIn(saved, script, '```sh\none bot.js && two # Both\n```', '```text\n3 goals\n```')).toMatchObject([
    { file: 'bot.js', text: 'act();\n' },
    { command: 'one bot.js' },
    { command: 'two' },
  ]);
  await expect(stepsIn('For example:', script)).rejects.toThrow('guide.md:3: Write "Save this as');
  await expect(stepsIn(saved, script)).rejects.toThrow('Nothing later on the page uses bot.js');
});

test.each([
  ['python mine.py 10', 'python mine.py 0.1'],
  ['npx touchline run reinforce.ts 400', 'npx touchline run reinforce.ts 4'],
  ['npx touchline replay view final.replay --at 5', 'npx touchline replay view final.replay --at 5'],
])('%s is run as %s', (written, run) => expect(withinBudget(written)).toBe(run));
