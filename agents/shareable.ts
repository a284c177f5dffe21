import { dirname } from 'node:path';
import { shortenPaths } from '../core/node/host-paths.js';
import { isFile } from './fingerprint.js';
import { partsOf } from './mixed.js';
import type { AgentSpec } from './resolve.js';

/** What a bot threw or printed, without this machine's folders. */
export function shareable(text: string, agent: AgentSpec): string {
  // A submitted or shipped bot lies where its author never put it, so its own folder comes before the working one.
  if (agent.sandbox) return shortenPaths(text, agent.sandbox.folder);
  const files = partsOf(agent).flatMap((bot) =>
    'path' in bot ? bot.path : bot.kind === 'command' ? bot.command.filter(isFile) : [],
  );
  return shortenPaths(text, process.cwd(), ...files.map((file) => dirname(file)));
}
