import { constants, copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError, messageOf, unknownName } from '../core/errors.js';
import { packageFile } from '../core/node/package-file.js';
import { report } from './output.js';

const EXAMPLES = packageFile('examples');

const names = (): string[] => readdirSync(EXAMPLES).filter((name) => /\.(js|ts|py|yaml)$/.test(name));

export function addExample(program: Command): void {
  program
    .command('example')
    .description('copy an example into this folder, to run and to change')
    .argument('[name]', 'without one, they are listed')
    .action(copy);
}

function copy(file: string | undefined): void {
  if (file === undefined) return report({ examples: names() }, () => names().join('\n'));
  if (!names().includes(file)) throw unknownName('example', file, names());
  try {
    copyFileSync(join(EXAMPLES, file), file, constants.COPYFILE_EXCL);
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EEXIST';
    throw new InputError(
      `Cannot write ${file}: ${isTaken ? 'there is already a file of that name.' : messageOf(error)}`,
    );
  }
  const next = file.endsWith('.yaml') ? `"touchline train ${file}" runs it.` : 'Its first lines say how to run it.';
  report({ file }, () => `Wrote ${file}. ${next}`);
}
