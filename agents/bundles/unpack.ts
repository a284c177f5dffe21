import { readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError, messageOf } from '../../core/errors.js';
import type { Seat } from '../agent.js';
import { extractedAgent, type AgentSpec } from '../resolve.js';
import { requireWithin } from '../sandbox/belongings.js';
import { requireSandbox, sandboxed } from '../sandbox/sandboxed.js';
import { sourceAt } from '../sources.js';
import { extract, onlyBot, type Upload } from './extract.js';

/** Puts an untrusted archive or bot file in a new folder, and finds the bot. If that fails, the folder is gone again. */
export async function unpack(upload: Upload, folder: string, seat: Seat, label = upload.name): Promise<AgentSpec> {
  await requireSandbox();
  await extract(upload, folder);
  try {
    return await unpackedAgent(folder, seat, label, upload.entry);
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    // The sender has no use for this machine's paths.
    throw new InputError(messageOf(error).replaceAll(resolve(folder), upload.name));
  }
}

/** The sandboxed agent in a folder that `unpack` made. */
export async function unpackedAgent(unpacked: string, seat: Seat, label: string, entry?: string): Promise<AgentSpec> {
  const top = resolve(unpacked, readdirSync(unpacked)[0] ?? '');
  const named = entry && join(top, entry.normalize());
  if (named) requireWithin(resolve(unpacked), named, label);
  const { source, folder } = named ? { source: sourceAt(named), folder: top } : onlyBot(resolve(unpacked));
  requireWithin(folder, source.path, label);
  return sandboxed(await extractedAgent(label, source, folder, seat));
}
