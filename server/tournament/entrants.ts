import { existsSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import type { Seat } from '../../agents/agent.js';
import { resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import { InputError, isInputError } from '../../core/errors.js';
import { shortenPaths } from '../../core/node/host-paths.js';
import { withSlashes } from '../../core/node/platform.js';

/** Something that a glob matched, but that is no bot. */
export interface Refused {
  readonly agent: string;
  readonly reason: string;
}

const isGlob = (label: string): boolean =>
  !/^remote:|(^|\+\s*)cmd:/.test(label) && isDynamicPattern(withSlashes(label)) && !existsSync(label);

/** Resolves AGENT arguments and globs. One broken hand-in among a glob's matches is noted, and holds nobody up. */
export async function resolveEntrants(labels: readonly string[], seat: Seat, refused: Refused[]): Promise<AgentSpec[]> {
  const entrants: AgentSpec[] = [];
  for (const label of labels) {
    if (!isGlob(label)) {
      entrants.push(await resolveAgent(label, seat));
      continue;
    }
    for (const agent of matchesOf(label)) {
      try {
        // As a path, so that a hand-in named like a built-in bot or a command is not taken for one.
        entrants.push({ ...(await resolveAgent(resolve(agent), seat)), label: agent });
      } catch (error) {
        if (!isInputError(error)) throw error;
        refused.push({ agent, reason: shortenPaths(error.message, process.cwd(), dirname(resolve(agent))) });
      }
    }
  }
  return entrants;
}

function matchesOf(glob: string): string[] {
  const found = globSync(withSlashes(glob), { onlyFiles: false, expandDirectories: false, absolute: isAbsolute(glob) });
  if (found.length === 0) throw new InputError(`Nothing matches ${glob}.`);
  return found.map((path) => path.replace(/\/$/, '')).sort();
}
