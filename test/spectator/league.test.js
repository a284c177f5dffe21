// A class's work from start to end, as it is deployed. Both browsers use the same servers, each with students of its own.
import { readFileSync, rmSync, statSync } from 'node:fs';
import { afterAll, describe, expect } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { globSync } from 'tinyglobby';
import { whyNoSandbox } from '../../dist/agents/sandbox/sandboxed.js';
import { scratchFolder, testNeeding } from '../support/cli.js';
import { eventually, hasPython } from '../support/matches.js';
import { hasRedis } from '../support/redis.js';
import { deploy, nginx, PROXY_LIMIT } from './deployment.js';
import { BROWSERS, usePages } from './support.js';

let deployment;
afterAll(async () => (await deployment)?.stop());
const scratch = scratchFolder();
const isEquipped = nginx && hasRedis && hasPython && !(await whyNoSandbox());
const LONG_MS = 600_000;
const MARKUP = '<img src=x onerror=alert(1)>';
const botSaying = (words) => `console.log('${words}'); export default () => ({ act: (seen) => seen.map(() => ({})) });`;

const button = (page, name) => page.getByRole('button', { name });
const shows = (page, text) => page.getByText(text).first().waitFor();
const tabsOf = (page) => page.locator('.masthead nav a').allTextContents();
const go = (page, address) => page.evaluate((hash) => void (location.hash = hash), address);

/** Runs in the page. Compiling shaders in software would take longer than all else, and a match's page works without. */
function withoutWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    if (kind === 'webgl2') throw new Error('No WebGL.');
    return getContext.call(this, kind, ...rest);
  };
  console.error = () => {};
}

/** Runs in the page. */
function dropFile([name, content, times = 1]) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([content.repeat(times)], name));
  document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
}

async function upload(page, outcome, ...file) {
  await page.locator('.drop-zone input:enabled').waitFor({ state: 'attached' });
  await page.evaluate(dropFile, file);
  await shows(page.locator('.upload'), outcome);
}

/** Firefox reports no download of a file that a page made itself, so this looks in the folder. */
async function downloaded(control) {
  const folder = scratch.path('downloads');
  await control.click();
  const file = await eventually(() =>
    globSync('*', { cwd: folder, absolute: true, ignore: ['*.{part,crdownload}'] }).find(
      (path) => statSync(path).size > 0,
    ),
  );
  const text = readFileSync(file, 'utf8');
  rmSync(file);
  return text;
}

const rowsOf = (csv) => parse(csv, { columns: true, bom: true });

describe.each(Object.keys(BROWSERS))('in %s', (browser) => {
  const open = usePages(browser, scratch.path('downloads'));
  const leagueTest = testNeeding(
    `${browser}, nginx, Redis, Python and bubblewrap`,
    BROWSERS[browser].executablePath && isEquipped,
  );

  leagueTest(
    'a teacher runs a class, and a student enters it',
    async () => {
      const { servers, startWorker } = await (deployment ??= deploy(scratch));
      const [home, sister] = servers;
      const visitor = { origins: servers.map(({ url }) => url), prepare: withoutWebGl, ignoreHTTPSErrors: true };
      const [ann, absent] = [`${MARKUP} ${browser}/#?`, `=absent ${browser}`];

      // The teacher works on one server, and the student mostly on the other.
      const teacher = await open(`${sister.link}#/class/hockey`, visitor);
      teacher.on('dialog', (dialog) => dialog.accept());
      await shows(teacher, 'Add students');
      await teacher.evaluate(dropFile, ['class.csv', `ID;Name\r\n1;${ann}\r\n2;${absent}\r\n`]);
      await button(teacher, 'Make 2 tokens').click();
      const tokens = await downloaded(button(teacher, 'Download tokens.csv'));
      const [{ link, token }] = rowsOf(tokens);

      // A mistyped link leaves the student signed in, and a student is offered nothing of the teacher's.
      const student = await open(link.replace(sister.url, home.url), visitor);
      await shows(student.locator('.who'), ann);
      await student.goto(`${home.url}/?token=${token.slice(1)}#/class`);
      await shows(student, 'You are still signed in');
      await shows(student, 'This page is for administrators');
      expect(await tabsOf(student)).toEqual(['Lobby', 'Ladder', 'My bot']);
      await go(student, '#/entry/hockey/teacher');
      await shows(student, 'This is the entry of "teacher"');

      await go(student, '#/entry/hockey');
      await upload(student, 'Accepted as version 1. It is on the ladder.', 'bot.js', botSaying(MARKUP));
      expect(student.url()).toBe(`${home.url}/#/entry/hockey-v1`);
      await upload(student, "SyntaxError: expected ':'", 'agent.py', 'def create_agent(seat)\n    pass\n');
      expect(await student.locator('[open] pre').textContent()).toMatch(
        /"agent.py", line 1\n.*def create_agent\(seat\)\n +\^/,
      );
      await upload(student, 'its name must end in one of', 'essay.pdf', '%PDF');
      await upload(student, "larger than the server's proxy lets through", 'large.zip', ' ', PROXY_LIMIT + 1);
      await student.getByLabel('Put it on the ladder').uncheck();
      await student.getByLabel("Your bot's file").setInputFiles(scratch.write('bot.js', botSaying('second')));
      await shows(student.locator('.versions'), 'Version 2');
      const states = () => student.locator('.versions .badge').allTextContents();
      expect(await states()).toEqual(['Accepted', 'Refused', 'Refused', 'On the ladder']);
      await button(student, 'Put on the ladder: Version 2').click();
      await button(student, 'Put on the ladder: Version 1').click();
      await button(student, 'Put on the ladder: Version 2').waitFor();

      // A trial's page has its log, on the other server too.
      await student.getByLabel('Against').selectOption({ label: 'chaser' });
      await button(student, 'Play a trial').click();
      await shows(student.locator('.logs'), 'second');
      await student.goto(`${sister.url}/${new URL(student.url()).hash}`);
      await student.getByLabel('Token or link').fill(link);
      await button(student, 'Sign in').click();
      await shows(student.locator('.scoreline'), `${ann} v2`);
      await shows(student.locator('.logs'), 'second');
      await student.locator('.analysis').waitFor();

      // The student's page was opened before the deadline was set.
      await student.goto(`${home.url}/#/entry/hockey`);
      await shows(student, 'Version 2');
      await teacher.getByLabel('Date and time').fill('2020-01-01T12:00');
      await button(teacher, 'Set the deadline').click();
      await shows(teacher, 'Closed');
      await upload(student, 'The deadline for hockey-v1 passed', 'bot.js', botSaying('late'));
      await student.locator('.drop-zone').waitFor({ state: 'hidden' });
      expect(await button(student, 'Put on the ladder').count()).toBe(0);
      await button(teacher, 'Remove: the deadline').click();

      // A ladder would keep a worker busy, so there is one only while results are needed.
      const worker = await startWorker();
      await teacher.getByLabel('Title').fill(`Final ${MARKUP}`);
      await teacher.getByLabel('Format').selectOption('gauntlet');
      await teacher.getByLabel('idle').check();
      await teacher.getByLabel('Games a pairing').press('ArrowDown');
      await button(teacher, 'Start the tournament').click();
      await teacher.getByRole('heading', { name: `Final ${MARKUP}` }).waitFor();
      expect(rowsOf(await downloaded(button(teacher, 'Download grades')))).toEqual(
        expect.arrayContaining([
          expect.objectContaining({ name: ann, status: 'ranked', grade: '0', played: '2', version: '1' }),
          expect.objectContaining({ name: `'${absent}`, status: 'no entry', grade: '' }),
        ]),
      );

      // The ladder leads to the bot's page, and that to a match's.
      await student.goto(`${home.url}/#/ladder`);
      await student.locator('.standings').getByRole('link', { name: ann }).click();
      await student.locator('.rating-chart canvas').waitFor();
      await student.locator('.match-row').last().click();
      expect(await student.locator('.logs pre').textContent()).toBe(`${MARKUP}\n`);
      await worker.stop('SIGTERM');

      await go(teacher, '#/class/hockey');
      await button(teacher, `Withdraw: ${ann}`).click();
      await button(teacher, `Reinstate: ${ann}`).waitFor();
      await go(student, '#/entry/hockey');
      await shows(student, 'has been withdrawn');
      await shows(student, 'Not on the ladder');
      await button(teacher, `Revoke: ${ann}`).click();
      await shows(student, 'Your token is no longer valid');
      await button(teacher, 'Sign out').click();
      await teacher.getByLabel('Token or link').waitFor();
      expect(await teacher.evaluate(() => localStorage.length)).toBe(0);
    },
    LONG_MS,
  );
});
