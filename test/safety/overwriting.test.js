import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import Database from 'libsql';
import { loadClipSet, readReplay, runTournament } from '../../dist/index.js';
import { openSource } from '../../dist/server/export/sources.js';
import { exportTables } from '../../dist/server/export/tables.js';
import { writeSite } from '../../dist/server/report/site.js';
import { walk } from '../mocap/support/walker.js';
import { writeBvh } from '../mocap/support/writers.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';

const scratch = scratchFolder();
const run = (line) => touchline(line.split(' '), { cwd: scratch.path() });
const REPLAY = fromRoot('test/fixtures/maze-v1.replay');

test('--replay replaces a replay, and nothing else', async () => {
  const bot = scratch.write('mine.js', 'a bot');
  const match = 'match hockey idle idle --set seconds=1 --replay';
  expect(await run(`${match} mine.js`)).toMatchObject({ code: 2, stderr: expect.stringMatching(/is not a replay/) });
  expect(readFileSync(bot, 'utf8')).toBe('a bot');
  copyFileSync(REPLAY, scratch.path('last.replay'));
  await run(`${match} last.replay`);
  expect((await readReplay(scratch.path('last.replay'))).result.arena).toBe('hockey-v1');
});

test.each(['csv', 'jsonl'])('an export as %s replaces an empty file or an export, and nothing else', async (format) => {
  const source = await openSource(REPLAY);
  const grades = scratch.write(`grades.${format}`, 'marks');
  await expect(exportTables(source, grades)).rejects.toThrow(/is not an export/);
  expect(readFileSync(grades, 'utf8')).toBe('marks');
  const steps = scratch.write(`steps.${format}`, '');
  await exportTables(source, steps);
  await expect(exportTables(source, steps)).resolves.toMatchObject({ files: [steps] });
});

test('mocap import drops the clips of an earlier set only if --out names its file', async () => {
  const names = () => loadClipSet(scratch.path('clips.tlclips')).clips.map(({ name }) => name);
  copyFileSync(fromRoot('test/fixtures/clips-v1.tlclips'), scratch.path('clips.tlclips'));
  scratch.write('8_01.bvh', writeBvh(walk({ seconds: 0.4 })));
  expect(await run('mocap import 8_01.bvh')).toMatchObject({ code: 2, stderr: expect.stringMatching(/such as 7_01/) });
  expect(names()).toEqual(['7_01']);
  await run('mocap import 8_01.bvh --out clips.tlclips');
  expect(names()).toEqual(['8_01']);
});

test("a tournament leaves another program's results.sqlite alone", async () => {
  const out = scratch.path('theirs');
  mkdirSync(out);
  new Database(`${out}/results.sqlite`).exec('CREATE TABLE matches (score)');
  const before = readFileSync(`${out}/results.sqlite`);
  await expect(runTournament({ arena: 'hockey', agents: ['idle', 'idle'], out })).rejects.toThrow(/another program/);
  expect(readFileSync(`${out}/results.sqlite`).equals(before)).toBe(true);
});

test('a report does not go where a file is', () => {
  expect(() => writeSite(scratch.write('report.html', 'mine'), {})).toThrow(/is a file, not a folder/);
});
