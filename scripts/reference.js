// Writes docs/reference.md and Python's list of tasks from the product itself. With --check, it fails if one is out of date.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { format, resolveConfig } from 'prettier';
import { arenaIds, gameOf } from '../dist/agents/games/registry.js';
import { COMMANDS } from '../dist/cli/commands.js';
import { openScenario, shippedScenarios } from '../dist/server/match/scenario-file.js';
import { learnedIds } from '../dist/server/match/learned-names.js';
import { parseCurriculum } from '../dist/training/curriculum/parse.js';
import { readSource, shippedCurricula } from '../dist/training/curriculum/source.js';
import { loadTask, shippedTasks } from '../dist/training/tasks/open-task.js';

const PAGE = fileURLToPath(new URL('../docs/reference.md', import.meta.url));
const TASK_LIST = fileURLToPath(new URL('../python/touchline/tasks.py', import.meta.url));
const TOUCHLINE = fileURLToPath(new URL('../bin/touchline.js', import.meta.url));

const fenced = (text) => `\`\`\`text\n${text.replace(/ +$/gm, '').trim()}\n\`\`\``;
const codes = (names) => names.map((name) => `\`${name}\``).join(', ');

function helpOf(command, path) {
  if (command.commands.length > 0) return command.commands.flatMap((inner) => helpOf(inner, [...path, inner.name()]));
  return [
    `### ${path.join(' ')}`,
    fenced(command.helpOption(false).configureHelp({ helpWidth: 120 }).helpInformation()),
  ];
}

function commands() {
  const program = new Command('touchline');
  for (const register of COMMANDS) register(program);
  return ['## Commands', 'Each also takes `--json`, to print one JSON document on stdout.', ...helpOf(program, [])];
}

const described = (id) => execFileSync(process.execPath, [TOUCHLINE, 'arena', 'describe', id], { encoding: 'utf8' });
const latestIds = arenaIds.filter((id, index) => gameOf(arenaIds[index + 1] ?? '') !== gameOf(id));
const arenas = () => ['## Arenas', ...latestIds.flatMap((id) => [`### ${id}`, fenced(described(id))])];

async function tasks() {
  const lines = ['## Tasks'];
  for (const name of shippedTasks()) {
    const { about, starts, rewards, features } = await loadTask(name);
    const parts = Object.entries({ Starts: starts, Rewards: rewards, Features: features }).filter(([, named]) => named);
    lines.push(
      `### ${name}`,
      `${about}.`,
      parts.map(([kind, named]) => `- ${kind}: ${codes(Object.keys(named))}`).join('\n'),
    );
  }
  return lines;
}

const scenarios = () => [
  '## Scenarios',
  [...shippedScenarios().keys()].map((name) => `- \`${name}\`: ${openScenario(name).about}.`).join('\n'),
];

function curriculum(name) {
  const { about, stages } = parseCurriculum(readSource(name));
  const steps = stages.reduce((sum, stage) => sum + stage.steps, 0).toLocaleString('en');
  return [
    `### ${name}`,
    about.replace(/\.?$/, '.'),
    `Up to ${steps} steps: ${codes(stages.map((stage) => stage.name))}.`,
  ];
}

const sections = [
  '# Reference',
  '`npm run reference` writes this page from the product.',
  ...commands(),
  ...arenas(),
  ...(await tasks()),
  ...scenarios(),
  '## Curricula',
  ...shippedCurricula().flatMap(curriculum),
];
const page = await format(sections.join('\n\n'), { ...(await resolveConfig(PAGE)), filepath: PAGE });
const names = [...new Set([...arenaIds, ...learnedIds].map(gameOf)), ...shippedTasks(), ...shippedScenarios().keys()];
const taskList = `"""Every shipped game, task and scenario. \`npm run reference\` writes this file from the games' manifests."""

TASKS = [
${names.map((name) => `    "${name}",\n`).join('')}]
`;

for (const [file, text] of Object.entries({ [PAGE]: page, [TASK_LIST]: taskList })) {
  if (!process.argv.includes('--check')) writeFileSync(file, text);
  else if (readFileSync(file, 'utf8') !== text) throw new Error(`${file} is out of date. Run npm run reference.`);
}
