import { readdirSync, statSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { InputError, unknownName } from '../../core/errors.js';
import { packageFile } from '../../core/node/package-file.js';
import { readYamlFile, type YamlFile } from '../../core/node/yaml-file.js';
import type { Curriculum } from './schema.js';

/** A curriculum as it was written, before any check. */
export interface CurriculumSource extends YamlFile {
  /** For one that gives itself no name. */
  readonly name: string;
  /** What its paths are relative to. */
  readonly folder: string;
}

/** Takes a shipped name, the path of a YAML file, or a script's object. */
export function readSource(curriculum: string | Curriculum): CurriculumSource {
  if (typeof curriculum !== 'string') {
    return { data: curriculum, label: 'The curriculum', name: 'script', folder: resolve(), find: () => ({ depth: 0 }) };
  }
  const file = fileOf(curriculum);
  return {
    ...readYamlFile(file, curriculum),
    name:
      parse(file)
        .name.replace(/[^\w-]+/g, '-')
        .replace(/^[-_]*/, '')
        .slice(0, 64) || 'curriculum',
    folder: dirname(resolve(file)),
  };
}

const SHIPPED = packageFile('curricula');

export const shippedCurricula = (): string[] =>
  readdirSync(SHIPPED).flatMap((file) => (file.endsWith('.yaml') ? [parse(file).name] : []));

function fileOf(curriculum: string): string {
  const shipped = shippedCurricula();
  if (shipped.includes(curriculum)) return join(SHIPPED, `${curriculum}.yaml`);
  const found = statSync(curriculum, { throwIfNoEntry: false });
  if (!found?.isFile()) {
    if (/[/\\.]/.test(curriculum)) throw new InputError(`There is no curriculum file at ${resolve(curriculum)}.`);
    throw unknownName('curriculum', curriculum, shipped);
  }
  if (/\.(m?[jt]s|py)$/.test(curriculum)) {
    const example = `stages: [{ name: first, task: ${curriculum}, algorithm: ppo, steps: 1M }]`;
    throw new InputError(
      `A curriculum is a YAML file. If ${curriculum} is a game or a task, write one with:\n  ${example}`,
    );
  }
  return curriculum;
}
