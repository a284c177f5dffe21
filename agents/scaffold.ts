import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gameOf } from './games/registry.js';
import { InputError, orRefuse } from '../core/errors.js';
import { makeFolder } from '../core/node/make-folder.js';
import { packageFile } from '../core/node/package-file.js';
import { replaceFile } from '../core/node/replace-file.js';
import { ENTRY_FILES } from './sources.js';

/** Writes a working bot, as a new file or into a folder that has none, and returns its file. */
export function scaffoldAgent(place: string, arenaId: string, language?: string): string {
  const [, ending] = /\.(ts|js|py)$/.exec(place) ?? [];
  if (ending && language && ending !== language)
    throw new InputError(`A bot in ${language} cannot be called ${place}.`);
  const existing = ENTRY_FILES.find((name) => existsSync(join(place, name)));
  if (existing) throw new InputError(`${place} already has a bot, in ${existing}. Choose another folder.`);
  const name = `agent.${ending ?? language ?? 'ts'}`;
  const file = ending ? place : join(place, name);
  if (existsSync(file)) throw new InputError(`There is already a file ${file}. Choose another name.`);
  const template = [gameOf(arenaId), 'any'].map((game) => packageFile(`templates/${game}/${name}`)).find(existsSync)!;
  orRefuse(`Cannot write a bot at ${place}`, () => {
    makeFolder(dirname(file));
    replaceFile(file, readFileSync(template));
  });
  return file;
}
