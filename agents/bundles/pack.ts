import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { Header, Pack, ReadEntry } from 'tar';
import { z } from 'zod';
import { InputError, messageOf } from '../../core/errors.js';
import { withSlashes } from '../../core/node/platform.js';
import type { AgentSpec } from '../resolve.js';
import { belongingsOf, filesAt, requireWithin } from '../sandbox/belongings.js';
import type { Belongings } from '../sandbox/sandbox.js';
import { portableCommand } from '../sandbox/portable-command.js';
import { sandboxed } from '../sandbox/sandboxed.js';
import { findPython } from '../sources.js';
import { MODES } from './archive.js';
import { ArchiveQuota } from './limits.js';

/** How to run the files of a bundle. Paths are relative to its top folder. */
export const launchSchema = z.union([
  z.object({ kind: z.enum(['javascript', 'python', 'onnx']), entry: z.string() }),
  z.object({ kind: z.literal('command'), command: z.array(z.string()).min(1) }),
]);

export type Launch = z.infer<typeof launchSchema>;

export interface Bundle {
  /** The SHA-256 of `bytes`. */
  readonly hash: string;
  /** A tar with one top folder. The same files give the same bytes, whatever their dates and owners. */
  readonly bytes: Buffer;
  readonly launch: Launch;
}

export const bundleHash = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

/** Packs the files that a bot would see in a sandbox. */
export async function pack(spec: AgentSpec): Promise<Bundle> {
  const { folder, files, launch } = await contentsOf(spec);
  // A Python package may import itself by its folder's name.
  const top = files.includes(join(folder, '__init__.py')) ? basename(folder) : 'bot';
  const tar = new Pack({ portable: true, noMtime: true });
  // It is read from the start, since it stalls for good once four entries are waiting.
  const packed = tar.concat();
  for (const file of files) {
    const content = readFileSync(file);
    const mode = statSync(file).mode & MODES.ownerRuns ? MODES.program : MODES.data;
    const path = withSlashes(join(top, relative(folder, file)));
    const entry = new ReadEntry(new Header({ type: 'File', path, size: content.length, mode }));
    tar.add(entry);
    entry.end(content);
  }
  tar.end();
  const bytes = await packed;
  return { hash: bundleHash(bytes), bytes, launch };
}

/** What `pack` would pack. It throws if that is past a limit. */
export async function contentsOf(spec: AgentSpec): Promise<{ folder: string; files: string[]; launch: Launch }> {
  const { folder, paths, launch } = await launchOf(spec);
  try {
    const files = [...new Set(paths.flatMap((path) => filesAt(path, folder)))].sort();
    const tally = new ArchiveQuota();
    for (const file of files) tally.add(statSync(file).size);
    return { folder, files, launch };
  } catch (error) {
    throw new InputError(`Cannot pack ${spec.label}: ${messageOf(error)}.`);
  }
}

async function launchOf(spec: AgentSpec): Promise<Belongings & { launch: Launch }> {
  if (spec.kind === 'command') {
    const { command, ...belongings } = await portableCommand(spec);
    return { ...belongings, launch: { kind: 'command', command: [...command] } };
  }
  if (spec.kind === 'mixed') throw new InputError(`${spec.label} is several bots, and one is needed here.`);
  if (!('path' in spec)) throw new InputError(`${spec.label} has no files to pack.`);
  const belongings = await belongingsOf(spec, [spec.path]);
  return { ...belongings, launch: { kind: spec.kind, entry: withSlashes(relative(belongings.folder, spec.path)) } };
}

/** The sandboxed agent of a bundle that was extracted into `destination`. Nothing in `launch` is trusted. */
export function bundledAgent(
  destination: string,
  launch: Launch,
  { label, hash }: Pick<AgentSpec, 'label' | 'hash'>,
): Promise<AgentSpec> {
  const folder = join(destination, readdirSync(destination)[0] ?? '');
  const common = { label, hash, folder };
  if (launch.kind === 'command')
    return sandboxed({ ...common, kind: 'command', command: launch.command.map((word) => word.normalize()) });
  const { kind, entry } = launch;
  const path = join(folder, entry.normalize());
  requireWithin(folder, path, label);
  return sandboxed(
    kind === 'python' ? { ...common, kind, path, interpreter: findPython() } : { ...common, kind, path },
  );
}
