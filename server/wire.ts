// What crosses the network, as types only. docs/reference/protocol.md describes it for authors of clients.
import type { Intent, Seat } from '../agents/agent.js';
import type { Action } from '../agents/bot.js';
import type { Mark } from '../agents/debug.js';
import type { GameEvent, Options, Screen, Timing } from '../core/arena.js';
import type { CameraRequest } from '../core/camera/settings.js';
import type { Layout } from '../core/layout.js';
import type { Scene } from '../core/scene.js';
import type { MatchResult } from './match/result.js';
import type { ROLES } from './rooms/names.js';
import type { Table } from './tournament/standings.js';

export type { MatchResult, Table };

/** Each may do all that those before it may. */
export type Role = (typeof ROLES)[number];

/** The body of `GET /api/session`. */
export interface Session extends Pick<Lobby, 'hasLadder'> {
  /** Absent without a valid token. The owner has no name, and nor has whoever follows a link for watching. */
  readonly caller?: { readonly name: string; readonly role: Role };
}

/** All that a spectator needs before the first frame. */
export interface MatchDescription {
  readonly title: string;
  /** One name for each side. Empty when what is shown is not a match. */
  readonly agents: readonly string[];
  /** The number of players on each side. */
  readonly teams: readonly number[];
  readonly scene: Scene;
  readonly stepSeconds: number;
  /** The length of the match, if it goes the distance. */
  readonly seconds: number;
  /** In a live match with a person in it: the seconds from its first frame to its first step. */
  readonly countdown?: number;
}

export interface Frame {
  readonly step: number;
  readonly score: readonly number[];
  /** Those since the frame before. */
  readonly events: readonly GameEvent[];
  /** Little-endian 32-bit floats: x, y, z and a quaternion x, y, z, w for each of the scene's bodies. */
  readonly poses: Uint8Array;
  /** In a game that is run in laps, one for each player. */
  readonly timing?: readonly Timing[];
  /** What to write beside each player's tag. */
  readonly captions?: readonly string[];
  /** In a game that is only a picture, such as a learned one. */
  readonly screens?: readonly Screen[];
  /** Where a bot plays at the level `drill`, one for each player. They are withheld while a remote seat could use them. */
  readonly intents?: readonly (Intent | null)[];
}

/** The body of `GET /api/recordings/ID`, in MessagePack: a frame for the start and for every step. */
export interface Recording {
  readonly view: MatchDescription;
  readonly frames: readonly Frame[];
  readonly result?: MatchResult;
  /** Where more frames may follow in further parts: the step of the last. */
  readonly lastStep?: number;
}

/** `GET /api/recordings/ID/parts` sends a Recording with its first frames, and then the rest as they are simulated. */
export type RecordingPart = Partial<Recording> & Pick<Recording, 'frames'> & { readonly error?: string };

/** What a bot drew and logged as it decided this step. */
export type MarkedStep = readonly [step: number, marks: readonly Mark[]];

/** Some players' numbers, end to end, as little-endian 32-bit floats. */
export interface Readings {
  readonly layout: Layout;
  readonly values: Uint8Array;
}

/** The body of `GET /api/recordings/ID/moments/STEP`, in MessagePack. The last step has no orders or actions. */
export interface Inspection {
  readonly step: number;
  readonly bots: readonly {
    readonly agent: string;
    readonly team: number;
    readonly firstPlayer: number;
    readonly players: number;
    readonly observations: Readings;
    /** Where the bot played at a control level. */
    readonly level?: string;
    readonly orders?: Readings;
    readonly actions?: Readings;
  }[];
}

/** The body of `GET /api/lobby`, in JSON. */
export interface Lobby {
  /** What a new match may be made of. `playable` says that a person can take a seat. */
  readonly arenas: readonly {
    id: string;
    about: string;
    sides: number;
    agents: readonly string[];
    playable: boolean;
  }[];
  readonly matches: readonly MatchListing[];
  /** Newest first. */
  readonly recordings: readonly RecordingListing[];
  readonly tournament?: Table & { readonly title?: string; readonly arena: string; readonly scheduled: number };
  /** Whether the server takes submissions, and has `/api/tournaments`. */
  readonly hasLadder: boolean;
}

export interface BuildListing {
  readonly arena: string;
  readonly name: string;
  readonly hash: string;
  readonly bytes: number;
  /** As ISO 8601. */
  readonly submitted: string;
}

export interface TournamentListing {
  readonly id: string;
  readonly title?: string | null;
  readonly arena: string;
  readonly state: 'queued' | 'running' | 'finished' | 'failed';
  readonly error: string | null;
}

/** The body of `GET /api/tournaments/ID`. */
export interface TournamentReport extends TournamentListing, Table {
  readonly scheduled: number;
}

export interface MatchListing {
  readonly roomId: string;
  readonly arena: string;
  readonly agents: readonly string[];
  readonly state: 'waiting' | 'playing';
  /** The sides that anyone may take. */
  readonly openSeats: readonly number[];
  readonly realTime: boolean;
  readonly score: readonly number[];
  readonly seconds: number;
  readonly spectators: number;
}

export interface RecordingListing {
  readonly id: string;
  readonly title: string;
  readonly score?: readonly number[];
  readonly arena?: string;
  /** When it ended, as ISO 8601. */
  readonly time?: string;
  /** Whether it counted towards a ladder or a tournament. It is left out where that is not known. */
  readonly counted?: boolean;
}

/** The body of `POST /api/matches`, in JSON. A refusal has a 4xx or 503 status and `{ error: string }`. */
export interface NewMatch {
  readonly arena: string;
  /** For each side: an agent that the lobby offers, `remote:NAME`, `guest` (taken by token) or `open` (by anyone). */
  readonly agents: readonly string[];
  readonly seed?: number;
  readonly options?: Options;
  readonly realTime?: boolean;
  /** That of the host's last match, whose link then leads to this one. */
  readonly invitation?: string;
}

export interface OpenedMatch {
  readonly roomId: string;
  /** For each side, the token of its `guest` seat, or null. */
  readonly tokens: readonly (string | null)[];
  /** Where there is an open seat: the secret in the link `#/join/INVITATION`, which seats a friend. */
  readonly invitation?: string;
  /** Where there is an open seat: what the host joins with, so that the match is withdrawn if it leaves. */
  readonly hostKey?: string;
}

/** The options of Colyseus's `joinById`. With neither `token` nor `play`, the client is a spectator. */
export interface JoinOptions {
  readonly token?: string;
  /** Take the first open seat. */
  readonly play?: boolean;
  /** The name to play under. */
  readonly name?: string;
  /** The seat is a person's. The result says so, and a real-time match starts after a countdown. */
  readonly isPerson?: boolean;
  readonly hostKey?: string;
}

/** Each is a Colyseus bytes message of this type, whose bytes are MessagePack. */
export interface ServerMessages {
  /** To spectators, and to players who have sent `watch`: at kick-off, or on joining after it. */
  view: MatchDescription;
  frame: Frame;
  /** To a player, on joining. After a drop, joining with this token takes the seat back. */
  seated: { readonly team: number; readonly token: string };
  /** To a player: its seat at turn 0, and then the observations of its players as little-endian 32-bit floats. */
  question: {
    readonly turn: number;
    /** The steps that have been played. */
    readonly step?: number;
    readonly seat?: Seat;
    /** With the seat: the number of players on each side. */
    readonly teams?: readonly number[];
    readonly observations?: Uint8Array;
  };
  /** The last message. Players are sent the replay, which is also at `GET /api/recordings/ID/replay`. */
  result: { readonly result: MatchResult; readonly recordingId: string; readonly replay?: Uint8Array };
  /** The last message of a match that could not be played. */
  cancelled: { readonly reason: string };
  /** In the room `entrants`: a seat that is waiting for the bot of this name. */
  invitation: { readonly roomId: string; readonly token: string };
}

export interface ClientMessages {
  /** To the question of the same turn: `loadout` and `camera` (optional) for the seat, and `actions` for observations. */
  answer: {
    readonly turn: number;
    readonly loadout?: readonly string[];
    readonly camera?: CameraRequest;
    /** For the seat: one of its `levels`, whose layout the actions then have. */
    readonly level?: string;
    readonly actions?: readonly Action[];
    /** Gives up the match, as `crashed` unless `status` says `invalid`. */
    readonly error?: string;
    readonly status?: string;
  };
  /** A player asks for the spectators' messages too. */
  watch: Record<string, never>;
}

/** The data of a static report, each in a script of its own. */
export interface ReportParts {
  index: NonNullable<Lobby['tournament']> & {
    readonly format: string;
    readonly notEntered: readonly { readonly agent: string; readonly reason: string }[];
    readonly replaysInAPart: number;
    readonly hasLogs?: boolean;
  };
  /** The index of a report of training runs. */
  training: TrainingSummary;
  /** For each place in the standings. A `match` is a number by which to find the replay. */
  bot: {
    readonly matches: readonly {
      match: number;
      opponent: string;
      score: readonly number[];
      outcome: string;
      status: string;
    }[];
    readonly notes: readonly { match: number; message?: string; log?: string }[];
  };
  /** Deflated bodies of replay files, in base64. */
  replays: readonly (string | null)[];
  /** With logs, for each of those replays: what its bots drew and logged, as MessagePack in base64. */
  debug: readonly string[];
}

/** One training run or several, as a page shows them. It is the body of `GET /api/training`, under `train --watch`. */
export interface TrainingSummary {
  readonly name: string;
  /** Those of the longest run. */
  readonly steps: number;
  readonly stages: readonly StageMark[];
  /** The metrics in the table of final results. */
  readonly results: readonly string[];
  readonly groups: readonly RunGroup[];
  readonly charts: readonly Chart[];
}

/** The steps at which a stage began, over the runs. */
export interface StageMark {
  readonly name: string;
  readonly earliest: number;
  readonly latest: number;
}

/** Runs that differ only in their seed. */
export interface RunGroup {
  readonly label: string;
  /** Those in which the groups differ, as KEY=VALUE. */
  readonly settings: readonly string[];
  readonly runs: readonly RunSummary[];
  /** The furthest stage that any has reached. `final` is over the runs that are in it. */
  readonly stage?: string;
  readonly final: Readonly<Record<string, FinalResult>>;
}

export interface FinalResult {
  readonly mean: number;
  /** The sample standard deviation, of two runs or more. */
  readonly deviation?: number;
  readonly runs: number;
}

export type RunState = 'running' | 'stopped' | 'finished' | 'gate-failed' | 'diverged' | 'failed';

export interface RunSummary {
  readonly name: string;
  readonly seed?: number;
  readonly state: RunState;
  /** Why it diverged or failed. */
  readonly message?: string;
  readonly stage?: string;
  readonly steps: number;
  readonly seconds: number;
  /** Where each result's curve ends. */
  readonly final: Readonly<Record<string, number>>;
}

export interface Chart {
  readonly metric: string;
  readonly steps: readonly number[];
  /** One for each group. */
  readonly lines: readonly ChartLine[];
}

/** Each list has an entry for each of the chart's steps. */
export interface ChartLine {
  readonly mean: readonly (number | null)[];
  /** The lowest and the highest of several runs, and how many have a value there. */
  readonly band?: Readonly<Record<'low' | 'high', readonly (number | null)[]>> & { readonly runs: readonly number[] };
}
