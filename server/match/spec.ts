import { resolve } from 'node:path';
import type { Seat } from '../../agents/agent.js';
import { seatsFor } from '../../agents/seats.js';
import { resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import type { Arena, Options } from '../../core/arena.js';
import { arenaIds } from '../../agents/games/registry.js';
import { InputError } from '../../core/errors.js';
import { parseOptions } from '../../core/options.js';
import { withAssets } from './assets.js';
import { isArenaPath, loadArena } from './load-arena.js';
import { DEFAULT_TIME_CONTROL, type TimeControl } from './time-control.js';

/** What all the matches of a tournament have in common. */
export interface Conditions {
  /** A versioned id, or the absolute path of the user's module. */
  readonly arena: string;
  /** Every option, with defaults filled in. */
  readonly options: Options;
  readonly timeControl: TimeControl;
}

/** All that decides a match. It is plain data. */
export interface MatchSpec extends Conditions {
  readonly seed: number;
  /** One for each side. */
  readonly agents: readonly AgentSpec[];
  /** The bots take over this replay file's match, after so many of its steps. */
  readonly from?: { readonly replay: Uint8Array; readonly step: number };
}

export interface ConditionsRequest {
  readonly arena: string;
  readonly options?: Options;
  readonly timeControl?: Partial<TimeControl>;
}

/** What `planMatch` takes: an arena, its options, and a bot for each side. */
export interface MatchRequest extends ConditionsRequest {
  readonly agents: readonly string[];
  readonly seed?: number;
}

export interface Venue {
  readonly arena: Arena;
  readonly conditions: Conditions;
  /** For their layouts and sizes. A match has seats of its own, with its seed. */
  readonly seats: readonly Seat[];
}

/** It reads no file that an option names, and so is safe for options from the network. */
export async function openVenue(request: ConditionsRequest, sides?: number): Promise<Venue> {
  const arena = await loadArena(request.arena);
  const implied = arena.sidesOption && sides ? { [arena.sidesOption]: sides } : {};
  const options = parseOptions(arena.options, { ...implied, ...request.options }, arena.id);
  const source = isArenaPath(request.arena) ? resolve(request.arena) : arena.id;
  const conditions = { arena: source, options, timeControl: { ...DEFAULT_TIME_CONTROL, ...request.timeControl } };
  return { arena, conditions, seats: seatsFor(arena, options, 0) };
}

/** For a request by this machine's own user, whose options may name files. */
export async function openLocalVenue(request: ConditionsRequest, sides?: number): Promise<Venue> {
  return openVenue({ ...request, options: await withAssets(await loadArena(request.arena), request.options) }, sides);
}

export function requireOnePerSide({ arena, seats }: Venue, agents: readonly unknown[]): void {
  if (agents.length === seats.length) return;
  throw new InputError(`${arena.id} takes ${seats.length} bots, one for each side, but was given ${agents.length}.`);
}

/** Checks a request and resolves its names, so that a mistake shows before anything runs. */
export async function planMatch(request: MatchRequest): Promise<MatchSpec> {
  const venue = await openLocalVenue(request, request.agents.length);
  const agents = await Promise.all(
    request.agents.map((label, team) => resolveAgent(label, venue.seats[team] ?? venue.seats[0])),
  );
  requireOnePerSide(venue, agents);
  return { ...venue.conditions, seed: request.seed ?? 0, agents };
}

/** Throws unless the bot exists for one of these arenas or a shipped one. For use before the match is known. */
export async function requireAgent(label: string, arenas: readonly string[] = []): Promise<AgentSpec> {
  let firstError: unknown;
  for (const arena of [...arenas, ...arenaIds]) {
    const venue = await openVenue({ arena }).catch(() => undefined);
    try {
      if (venue) return await resolveAgent(label, venue.seats[0]);
    } catch (error) {
      firstError ??= error;
    }
  }
  throw firstError;
}
