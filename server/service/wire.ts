// What the API of ladders and results sends, as types only.
import type { MatchResult } from '../match/result.js';
import type { Standing } from '../tournament/standings.js';
import type { TournamentListing } from '../wire.js';

export interface LadderStanding extends Standing {
  /** It has played too little for its rating to be trusted. With no match at all it is unrated, and comes last. */
  readonly provisional: boolean;
}

/** The body of `GET /api/ladders/ARENA`. */
export interface LadderReport extends TournamentListing {
  readonly matches: number;
  readonly scheduled: number;
  /** A game that is not for two sides is ranked by score, and `rating` is then the mean score. */
  readonly rankedBy: 'rating' | 'score';
  /** Best first. */
  readonly standings: readonly LadderStanding[];
  /** The builds that cannot be played, and why. */
  readonly notEntered: readonly { readonly agent: string; readonly reason: string }[];
}

export interface RatingPoint {
  /** As ISO 8601. */
  readonly at: string;
  readonly rating: number;
  /** Half the width of the 95% interval. */
  readonly margin: number;
  /** Of the build that had this rating. */
  readonly hash: string;
  readonly played: number;
}

/** A match of a ladder or a tournament. It is the body of `GET /api/results/RECORDING_ID`. */
export interface MatchRecord extends MatchResult {
  readonly recordingId: string;
  /** The id of its ladder or tournament. */
  readonly tournament: string;
  /** The name of its replay's file. */
  readonly replay: string;
  /** When it ended, as ISO 8601. */
  readonly at: string;
}

/** The body of `GET /api/ladders/ARENA/bots/NAME`. */
export interface BotRecord {
  /** Oldest first, across its builds. */
  readonly history: readonly RatingPoint[];
  readonly total: number;
  /** Newest first, without logs. */
  readonly matches: readonly MatchRecord[];
}
