// What the API of entrants and teachers sends, as types only.
import type { MatchResult } from '../match/result.js';
import type { BuildListing, Role } from '../wire.js';

/** The body of `GET /api/arenas`. */
export interface ArenaList {
  readonly arenas: readonly LeagueArena[];
  readonly maxUploadBytes: number;
}

export interface LeagueArena {
  readonly id: string;
  readonly about: string;
  readonly sides: number;
  /** The bots that the server offers. */
  readonly agents: readonly string[];
  /** The names that have a build on its ladder. */
  readonly entrants: readonly string[];
  readonly presets: readonly string[];
  /** As ISO 8601. */
  readonly deadline?: string;
}

/** An accepted upload. */
export interface Version extends BuildListing {
  /** Counts one name's builds for one arena, from 1. */
  readonly version: number;
}

export interface RefusedUpload {
  readonly submitted: string;
  readonly file: string;
  readonly error: string;
  /** These three are there if it got as far as a match. */
  readonly hash?: string;
  readonly log?: string;
  readonly recordingId?: string;
}

/** A match that counts for nothing, with the entrant on its first side. */
export interface Trial extends MatchResult {
  readonly recordingId: string;
  readonly at: string;
  readonly entrant: string;
  readonly version: number;
  /** If it played another of the entrant's own. */
  readonly againstVersion?: number;
}

export type Activity = 'uploading' | 'checking' | 'trying';

/** The body of `GET /api/entries/ARENA/NAME`. Its lists are newest first. */
export interface Entry {
  readonly versions: readonly Version[];
  /** The version that is on the ladder. */
  readonly entered?: number;
  readonly refused: readonly RefusedUpload[];
  /** Without logs. */
  readonly trials: readonly Trial[];
  readonly activity?: Activity;
  /** Why the caller may not change the entry, if that is so. */
  readonly closed?: string;
}

/** Somebody who has a token or a build. `GET /api/class` lists them as `members`. */
export interface Member {
  readonly name: string;
  /** Absent without a token. */
  readonly role?: Role;
  readonly withdrawn: boolean;
  /** The version that is entered in each arena. */
  readonly entries: readonly Version[];
}

export interface NewHolder {
  readonly name: string;
  /** One that another server made, so that both take it. */
  readonly token?: string;
}

/** One way to take names from a class list. */
export interface Reading {
  readonly label: string;
  readonly holders: readonly NewHolder[];
  /** Why these cannot be the names. */
  readonly problem?: string;
}

/** The answer to `POST /api/class/list`. */
export interface ClassList {
  readonly readings: readonly Reading[];
  /** An index into `readings`. It is absent if the list does not say which column has the names. */
  readonly suggested?: number;
  /** Names are taken only from the rows below it. */
  readonly headerRow?: number;
}

/** The answer to `POST /api/tokens`. */
export interface IssuedTokens {
  readonly tokens: readonly { readonly name: string; readonly token: string; readonly link: string }[];
  /** The names that have a token already, and keep it. */
  readonly kept: readonly string[];
  /** `tokens`, for a spreadsheet. */
  readonly csv: string;
}
