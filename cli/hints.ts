// What to try next, for mistakes that only show in the command line as a whole.
import { existsSync } from 'node:fs';
import { CommanderError, type Command } from 'commander';
import { quote } from 'shell-quote';
import { isInputError, UnknownNameError } from '../core/errors.js';

const FILE_ENDINGS = ['.ts', '.js', '.mjs', '.py', '.onnx', '.yaml', '.yml'];
const WRONG_COUNT = ['commander.missingArgument', 'commander.excessArguments'];

/** A command that can be pasted. Whoever came through npx has no `touchline` on the path. */
export const commandLine = (...words: string[]): string =>
  `${process.env.npm_command === 'exec' ? 'npx ' : ''}touchline ${quote(words)}`;

export const howToResume = (out: string): string => `To resume, run it again with --out ${quote([out])}`;

export function hintFor(error: unknown, program: Command): string | undefined {
  const command = invokedBy(program);
  if (error instanceof CommanderError) return syntaxHint(error, command);
  if (error instanceof UnknownNameError) return nameHint(error.given, command);
  if (!isInputError(error)) return crashHint(command);
}

function invokedBy(parent: Command): Command {
  const child = parent.commands.find((command) => command.name() === parent.args[0]);
  return child ? invokedBy(child) : parent;
}

const usageOf = (command: Command): string => `Usage: ${command.createHelp().commandUsage(command)}`;

function syntaxHint({ code, message }: CommanderError, command: Command): string | undefined {
  if (WRONG_COUNT.includes(code)) return usageOf(command);
  const [, flag] = /^error: unknown option '--([^=']+)[^']*'$/.exec(message) ?? [];
  if (flag && command.options.some(({ long }) => long === '--set'))
    return `If it is an option of the game, write --set ${flag}=VALUE.`;
}

function nameHint(name: string, command: Command): string | undefined {
  const files = FILE_ENDINGS.map((ending) => name + ending).filter((file) => existsSync(file));
  if (files.length > 0) return `For a file, give its whole name: ${files.join(' or ')}`;
  if (name === command.args[0] && command.registeredArguments.length > 1) return usageOf(command);
}

function crashHint(command: Command): string | undefined {
  const [first] = command.args;
  if (command.registeredArguments[0]?.name() === 'arena' && command.parent?.name() !== 'arena' && existsSync(first))
    return `If the fault is in the game, this may explain it: ${commandLine('arena', 'check', first)}`;
}
