import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gameOf } from '../arenas/registry.js';
import { InputError, messageOf } from '../common/errors.js';
import { packageFile } from '../common/package-file.js';
import { ENTRY_FILES } from './resolve.js';

/** Writes a working bot into a folder that has none, and returns its file. */
export function scaffoldAgent(folder: string, arenaId: string, extension: string): string {
  const existing = ENTRY_FILES.find((name) => existsSync(join(folder, name)));
  if (existing) throw new InputError(`${folder} already has a bot, in ${existing}. Choose another folder.`);
  const name = `agent.${extension}`;
  const template = [gameOf(arenaId), 'any'].map((game) => packageFile(`templates/${game}/${name}`)).find(existsSync)!;
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, name), readFileSync(template), { flag: 'wx' });
  } catch (error) {
    throw new InputError(`Cannot write a bot into ${folder}: ${messageOf(error)}`);
  }
  return join(folder, name);
}
