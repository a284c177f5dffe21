import { existsSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { readTournamentFile } from '../../dist/server/tournament/file.js';
import { scratchFolder, touchline } from '../support/cli.js';

const scratch = scratchFolder();
const bot = (steer) =>
  `export default () => ({ act: (seen) => seen.map(() => ({ acceleration: 1, steer: ${steer} })) });`;

test('a file enters bots by glob, relative to itself, and a changed bot is a new entrant', async () => {
  scratch.write('class/students/ann/agent.js', bot(0));
  scratch.write('class/students/ben/agent.js', bot(1));
  scratch.write('class/students/cat/notes.txt', 'Sorry, no bot yet.');
  const lines = [
    '\uFEFFarena: hockey',
    'agents: students/*',
    'against: [idle]',
    'games: 4',
    'seed:',
    'options: {seconds: 1}',
    'out: results',
  ];
  const file = scratch.write('class/grading.yaml', lines.join('\r\n'));
  const run = () => touchline(['tournament', file, '--games', 2, '--json']);

  const { json } = await run();
  expect(json).toMatchObject({ format: 'gauntlet', matches: 4, notEntered: [{ agent: 'students/cat' }] });
  expect(json.standings.map(({ agent }) => agent).sort()).toEqual(['idle', 'students/ann', 'students/ben']);
  expect(existsSync(scratch.path('class/results/results.sqlite'))).toBe(true);

  scratch.write('class/students/ben/agent.js', bot(-1));
  expect((await run()).stderr).toMatch(/Resuming: 2 of 4/);
});

test.each([
  ['arena: hockey\ngmaes: 4', /:2: gmaes: .*Did you mean "games"/],
  ['arena: hockey\ntimeControl:\n  bank: soon', /:3: timeControl.bank: .*number/],
  ['arena: hockey\n\tgames: 4', /:2: Tabs/],
  ['# Saved with CR\rarena: hockey\rgames: many', /:3: games/],
  ['- hockey', /:1: .*object/],
])('a mistake is given by line and key: %j', (text, message) => {
  expect(() => readTournamentFile(scratch.write('mistake.yaml', text))).toThrow(message);
});
