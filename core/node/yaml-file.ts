import { readFileSync, statSync } from 'node:fs';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Document } from 'yaml';
import type { z } from 'zod';
import { InputError, messageOf } from '../errors.js';
import { textOf } from './text.js';

const MAX_BYTES = 256 * 1024;

export type KeyPath = readonly PropertyKey[];

export interface YamlFile {
  /** How messages name it. */
  readonly label: string;
  readonly data: unknown;
  /** The line of a key, or of the nearest one around it, and how many steps of the path were found. */
  find(path: KeyPath): { readonly line?: number; readonly depth: number };
}

/** `label` stands for the file in messages. */
export function readYamlFile(file: string, label = file): YamlFile {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) throw new InputError(`There is no file at ${file}.`);
  if (found.size > MAX_BYTES) throw new InputError(`${label} is larger than a YAML file may be (${MAX_BYTES} bytes).`);
  return yamlOf(textOf(readFileSync(file), label), label);
}

export function yamlOf(source: string, label: string): YamlFile {
  const lineCounter = new LineCounter();
  // YAML counts a lone carriage return as a line break, but the parser does not.
  const text = source.replace(/\r\n?/g, '\n');
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) throw new InputError(`${label}:${lineAt(problem.pos[0])}: ${problem.message}`);
  return {
    label,
    data: dataOf(document, label),
    find(path) {
      const { offset, depth } = descend(document, path);
      return { line: lineAt(offset), depth };
    },
  };
}

export const refusalAt = ({ label, find }: YamlFile, path: KeyPath, message: string): InputError =>
  new InputError(
    [[label, find(path).line].filter(Boolean).join(':'), path.join('.'), message].filter(Boolean).join(': '),
  );

/** A misspelt key is reported first, since the missing key that it stands for is a lesser clue. */
export function parseYaml<Schema extends z.ZodType>(file: YamlFile, schema: Schema): z.output<Schema> {
  const parsed = schema.safeParse(withoutNulls(file.data ?? {}));
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  throw refusalAt(
    file,
    issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path,
    issue.message,
  );
}

/** A key with nothing after it is as good as left out. */
function withoutNulls(data: unknown): unknown {
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map(withoutNulls);
  const entries = Object.entries(data).filter(([, value]) => value !== null);
  return Object.fromEntries(entries.map(([key, value]) => [key, withoutNulls(value)]));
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

function descend(document: Document, path: KeyPath): { offset: number; depth: number } {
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
