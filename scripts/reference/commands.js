import { Command } from 'commander';
import { COMMANDS } from '../../dist/cli/commands.js';
import { fenced } from './markdown.js';

function helpOf(command, path) {
  if (command.commands.length > 0) return command.commands.flatMap((inner) => helpOf(inner, [...path, inner.name()]));
  const help = command.helpOption(false).configureHelp({ helpWidth: 120 }).helpInformation();
  return [`## ${path.join(' ')}`, fenced('text', help)];
}

export function commands() {
  const program = new Command('touchline');
  for (const register of COMMANDS) register(program);
  return [
    '# Commands',
    'Run each as `npx touchline COMMAND`. Each also takes `--json`, to print one JSON document on stdout.',
    helpOf(program, []),
  ];
}
