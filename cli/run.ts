import { statSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../core/errors.js';

export function addRun(program: Command): void {
  program
    .command('run')
    .description('run a TypeScript or JavaScript file that uses the library')
    .argument('<script>')
    .argument('[arguments...]', "the script's own")
    .allowUnknownOption()
    .action(run);
}

async function run(script: string, scriptArguments: string[]): Promise<void> {
  const path = resolve(script);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new InputError(`There is no script at ${path}.`);
  if (!/^(\.m?[jt]s|\.cjs|)$/.test(extname(path))) {
    const advice = path.endsWith('.py') ? ' Run it with python.' : '';
    throw new InputError(`${script} is not a TypeScript or JavaScript file.${advice}`);
  }
  const { importUserModule } = await import('../core/node/user-module.js');
  process.argv = [process.execPath, path, ...scriptArguments];
  await importUserModule(path);
}
