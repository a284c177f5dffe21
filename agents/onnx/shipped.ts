import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gameOf } from '../games/registry.js';
import { packageFile } from '../../core/node/package-file.js';

/** The folders of the builds that ship for an arena's game, by name. */
export function shippedBuilds(arenaId: string): Record<string, string> {
  const root = join(packageFile('builds'), gameOf(arenaId));
  const entries = existsSync(root) ? readdirSync(root, { withFileTypes: true }) : [];
  return Object.fromEntries(entries.filter((entry) => entry.isDirectory()).map(({ name }) => [name, join(root, name)]));
}

export const isShipped = (path: string): boolean => join(path, '../..') === packageFile('builds');
