import { describeError } from '../../agents/hosts/describe-error.js';
import type { Arena, Options } from '../../core/arena.js';
import { parseOptions } from '../../core/options.js';
import { withAssets } from '../match/assets.js';
import { checkDeclaration } from './declaration.js';
import { checkLeaks } from './leaks.js';
import { checkFiniteValues, checkLayouts } from './outputs.js';
import { checkDeterminism, checkSnapshots } from './repeats.js';
import { Flaw, ArenaUnderTest } from './trial.js';

export interface ArenaCheckRequest {
  readonly options?: Options;
  readonly seed?: number;
  /** The most that any one game is played for. */
  readonly steps?: number;
}

export interface ArenaCheck {
  readonly name: string;
  readonly ok: boolean;
  readonly problem?: string;
}

/** What `checkArena` found. `ok` is true if every check passed. */
export interface ArenaReport {
  readonly arena: string;
  readonly ok: boolean;
  readonly checks: readonly ArenaCheck[];
}

const DEFAULT_STEPS = 300;

const PLAYED_CHECKS: Record<string, (trial: ArenaUnderTest) => Promise<void>> = {
  layouts: checkLayouts,
  'finite values': checkFiniteValues,
  determinism: checkDeterminism,
  'snapshot and restore': checkSnapshots,
  'no leak': checkLeaks,
};

async function attempt(name: string, check: () => void | Promise<void>): Promise<ArenaCheck> {
  try {
    await check();
    return { name, ok: true };
  } catch (error) {
    return { name, ok: false, problem: error instanceof Flaw ? error.message : describeError(error) };
  }
}

/** Tests that an arena keeps the contract that matches, replays and training rely on. Unsound rules end it early. */
export async function checkArena(arena: Arena, request: ArenaCheckRequest = {}): Promise<ArenaReport> {
  const options = parseOptions(arena.options, await withAssets(arena, request.options), arena.id);
  const setup = { options, seed: request.seed ?? 0 };
  const checks = [await attempt('declaration', () => checkDeclaration(arena, setup))];
  if (checks[0].ok) {
    const trial = new ArenaUnderTest(arena, setup, request.steps ?? DEFAULT_STEPS);
    for (const [name, check] of Object.entries(PLAYED_CHECKS)) checks.push(await attempt(name, () => check(trial)));
  }
  return { arena: arena.id, ok: checks.every(({ ok }) => ok), checks };
}
