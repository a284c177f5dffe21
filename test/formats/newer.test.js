import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import Database from 'libsql';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { pack, unpack } from '../../dist/core/message-pack.js';
import { loadArena, loadClipSet, readReplay } from '../../dist/index.js';
import { Records } from '../../dist/server/service/records.js';
import { Tournament } from '../../dist/server/tournament/tournament.js';
import { readEpisode } from '../../dist/training/world-model/recording/episode-file.js';
import { readCheckpoint } from '../../dist/training/runs/checkpoint.js';
import { reportsIn } from '../../dist/training/runs/folder.js';
import { fromRoot, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
cpSync(fromRoot('test/fixtures'), scratch.path(), { recursive: true });

const rewrite = (change) => (file) => writeFileSync(file, change(readFileSync(file)));
const laterMap = (key, version = 2) => rewrite((bytes) => pack({ ...unpack(bytes), [key]: version }));
const laterJson = rewrite((bytes) => Buffer.from(bytes.toString('latin1').replace(/("format": ?)1/g, '$12'), 'latin1'));
const laterDatabase = (version) => (file) => {
  const database = new Database(file);
  database.exec(`PRAGMA user_version = ${version}; PRAGMA wal_checkpoint(TRUNCATE)`);
  database.close();
};

test.each([
  ['maze-v1.replay', rewrite(() => 'TLRP\x05\x00laid out otherwise'), readReplay],
  ['results-v1/results.sqlite', laterDatabase(3), () => Tournament.open(scratch.path('results-v1'))],
  ['server-v1/service.sqlite', laterDatabase(3), () => new Records(scratch.path('server-v1')).holders()],
  ['run-v1/run/agent/agent.json', laterJson, () => readBuild(scratch.path('run-v1/run/agent'))],
  ['run-v1/run/checkpoint', laterMap('format', 3), readCheckpoint],
  ['run-v1/run/metrics.jsonl', laterJson, (file) => reportsIn(readFileSync(file, 'utf8'))],
  ['clips-v1.tlclips', laterMap('version'), loadClipSet],
  ['recording-v1/000000.episode', laterMap('format'), readEpisode],
  ['game-v1.onnx', laterJson, loadArena],
])('a later version of %s is refused as such, and left as it is', async (name, makeLater, open) => {
  const file = scratch.path(name);
  makeLater(file);
  const before = readFileSync(file);
  await expect(async () => open(file)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(/format (version )?[2-5]\b|reads format 1/),
  });
  expect(readFileSync(file).equals(before)).toBe(true);
});
