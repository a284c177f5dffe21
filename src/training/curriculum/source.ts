import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Document } from 'yaml';
import { InputError, messageOf, unknownName } from '../../common/errors.js';
import { packageFile } from '../../common/package-file.js';
import type { Curriculum } from './schema.js';

const MAX_BYTES = 256 * 1024;

export type Path = readonly PropertyKey[];

/** A curriculum as it was written, before any check. */
export interface Source {
  readonly data: unknown;
  /** How messages name it. */
  readonly label: string;
  /** For one that gives itself no name. */
  readonly name: string;
  /** What its paths are relative to. */
  readonly folder: string;
  /** The line of a key, or of the nearest one around it, and how many steps of the path were found. */
  find(path: Path): { readonly line?: number; readonly depth: number };
}

/** Takes a shipped name, the path of a YAML file, or a script's object. */
export function readSource(curriculum: string | Curriculum): Source {
  if (typeof curriculum !== 'string') {
    return { data: curriculum, label: 'The curriculum', name: 'script', folder: resolve(), find: () => ({ depth: 0 }) };
  }
  const file = fileOf(curriculum);
  const lineCounter = new LineCounter();
  const document = parseDocument(readFileSync(file, 'utf8'), { lineCounter, merge: true, prettyErrors: false });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) throw new InputError(`${curriculum}:${lineAt(problem.pos[0])}: ${problem.message}`);
  return {
    data: dataOf(document, curriculum),
    label: curriculum,
    name:
      parse(file)
        .name.replace(/[^\w-]+/g, '-')
        .replace(/^[-_]*/, '')
        .slice(0, 64) || 'curriculum',
    folder: dirname(resolve(file)),
    find(path) {
      const { offset, depth } = descend(document, path);
      return { line: lineAt(offset), depth };
    },
  };
}

function fileOf(curriculum: string): string {
  const folder = packageFile('curricula');
  const shipped = readdirSync(folder).flatMap((file) => (file.endsWith('.yaml') ? [parse(file).name] : []));
  if (shipped.includes(curriculum)) return join(folder, `${curriculum}.yaml`);
  const found = statSync(curriculum, { throwIfNoEntry: false });
  if (!found?.isFile()) {
    if (/[/\\.]/.test(curriculum)) throw new InputError(`There is no curriculum file at ${resolve(curriculum)}.`);
    throw unknownName('curriculum', curriculum, shipped);
  }
  if (found.size > MAX_BYTES)
    throw new InputError(`${curriculum} is larger than a curriculum may be (${MAX_BYTES} bytes).`);
  return curriculum;
}

function dataOf(document: Document, label: string): unknown {
  try {
    const data = document.toJS();
    // It throws for an alias inside its own anchor, which would never end.
    JSON.stringify(data);
    return data;
  } catch (error) {
    throw new InputError(`${label}: ${messageOf(error).split('\n')[0]}`);
  }
}

function descend(document: Document, path: Path): { offset: number; depth: number } {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const [depth, step] of path.entries()) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    const marker = isSeq(node) ? node.items[step as number] : pair?.key;
    if (!isNode(marker)) return { offset, depth };
    offset = marker.range![0];
    node = pair ? pair.value : marker;
  }
  return { offset, depth: path.length };
}
