import { existsSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { withSlashes } from '../../core/node/platform.js';
import type { AgentSpec } from '../resolve.js';
import { belongingsOf, folderOf, isWithin } from './belongings.js';
import type { Belongings } from './sandbox.js';
import { SYSTEM_PROGRAMS } from './runtime.js';

/** A sandbox has these on its path, wherever this machine keeps them. */
const INTERPRETERS = /^(node|python(3(\.\d+)?)?)$/;

const programName = (path: string): string => basename(path).replace(/\.exe$/i, '');

type CommandSpec = Extract<AgentSpec, { kind: 'command' }>;

/** A bot's files, and its command as it reads from their folder on any machine. */
export async function portableCommand(spec: CommandSpec): Promise<Belongings & { command: readonly string[] }> {
  if (spec.variables?.length) {
    throw new InputError(
      `${spec.label} uses $${spec.variables[0]}, but a sandboxed bot gets no environment variables.`,
    );
  }
  if (spec.sandbox) return { folder: spec.sandbox.folder, paths: spec.sandbox.paths, command: spec.command };
  // It came in a bundle, so it is portable already and is not trusted: no word of it decides what is shown.
  if (spec.folder) return { ...(await belongingsOf(spec, [])), command: spec.command };

  const [program] = spec.command;
  const installed = INTERPRETERS.test(programName(program)) || SYSTEM_PROGRAMS.includes(dirname(program));
  const isPath = (word: string, index: number): boolean => (index === 0 ? !installed : existsSync(word));
  // The first path is the bot, and gives it its folder. A path that lies elsewhere stays out of sight.
  const first = spec.command.find(isPath);
  const isOwn = (word: string, index: number): boolean => isPath(word, index) && isWithin(folderOf(first!), word);
  const named = spec.command.filter(isOwn).map((word) => resolve(word));
  const belongings = await belongingsOf(spec, named);
  const command = spec.command.map((word, index) => {
    if (isOwn(word, index)) return `./${withSlashes(relative(belongings.folder, word))}`;
    return index === 0 ? programName(word).replace(/^python.*/, 'python3') : word;
  });
  return { ...belongings, command };
}
