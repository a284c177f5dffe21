import { randomInt, randomUUID } from 'node:crypto';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Seat } from '../../agents/agent.js';
import type { Upload } from '../../agents/bundles/extract.js';
import { unpack, unpackedAgent } from '../../agents/bundles/unpack.js';
import { statsOf } from '../../agents/fingerprint.js';
import { builtInAgents, resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import { InputError, isInputError, messageOf, unknownName } from '../../core/errors.js';
import { MAX_SEED } from '../../core/math/index.js';
import { hidePaths } from '../../core/node/host-paths.js';
import { makeFolder } from '../../core/node/make-folder.js';
import { temporaryFolder } from '../../core/node/temporary-folder.js';
import { inMebibytes, MEBIBYTE } from '../../core/sizes.js';
import { resultSeenBy } from '../match/result.js';
import type { Venue } from '../match/spec.js';
import { Refusal, type Caller } from '../rooms/access.js';
import type { MatchServer } from '../rooms/server.js';
import type { RefusedUpload, Trial } from './class-wire.js';
import { requireSoundName, type BuildRecord, type Records } from './records.js';
import { Roster, type VersionRecord } from './roster.js';
import { WorkQueue } from './work-queue.js';

/** Earlier builds are kept, so an entrant's share of the disk is limited instead. */
const MAX_BYTES_OF_AN_ENTRANT = 1024 * MEBIBYTE;
const ABANDONED_AFTER_MS = 3_600_000;

/** One name's entry in one arena, and who is acting on it. */
export interface EntryAccess {
  readonly venue: Venue;
  readonly name: string;
  readonly caller: Caller;
}

export interface Submission extends Omit<Upload, 'bytes'> {
  /** Whether it takes the entry's place on the ladder. */
  readonly enters: boolean;
  saveAs(file: string): Promise<void>;
}

export interface TrialRequest {
  readonly version: number;
  /** A bot that the server offers, a name on the ladder, or the number of one of the entrant's own versions. */
  readonly against?: string | number;
  readonly seed?: number;
}

type Played = Omit<Trial, 'version'>;

/** A bot that did not get through its first match. */
class FailedCheck extends Refusal {
  readonly details: Partial<RefusedUpload>;

  constructor({ teams: [{ status, message, hash, log }], recordingId }: Played) {
    super(422, `The bot forfeited its trial match (${status}). ${message}`);
    this.details = { hash, log, recordingId };
  }
}

/** Takes in other people's bots, which only ever run in the sandbox. */
export class Submissions {
  readonly roster: Roster;
  readonly queue = new WorkQueue();
  /** An upload stays here until it is accepted. */
  private readonly uploads: string;

  constructor(
    private readonly records: Records,
    private readonly server: MatchServer,
  ) {
    this.roster = new Roster(records);
    this.uploads = join(records.folder, 'uploads');
    removeAbandoned(this.uploads);
  }

  /** A bot is accepted if it gets through one match. It is on time if all of it arrived before the deadline. */
  async submit(access: EntryAccess, submission: Submission): Promise<VersionRecord> {
    const { venue, name, caller } = access;
    const arena = venue.arena.id;
    requireSoundName(name);
    if (builtInAgents(arena).includes(name)) throw new InputError(`"${name}" is a built-in bot's name.`);
    this.roster.requireOpen(arena, name, caller);
    if (this.records.bytesSubmittedBy(name) > MAX_BYTES_OF_AN_ENTRANT) {
      throw new Refusal(413, `"${name}" has submitted more than the limit of ${inMebibytes(MAX_BYTES_OF_AN_ENTRANT)}.`);
    }

    return this.queue.run(name, 'uploading', async (inTurn) => {
      makeFolder(this.uploads);
      const scratch = temporaryFolder('upload-', this.uploads);
      let submitted = new Date().toISOString();
      try {
        const file = join(scratch.path, 'upload');
        await submission.saveAs(file);
        submitted = new Date().toISOString();
        this.roster.requireOpen(arena, name, caller);
        return await inTurn('checking', async () => {
          const upload = { ...submission, bytes: await readFile(file) };
          return this.accept(access, upload, join(scratch.path, 'bot'), submitted);
        });
      } catch (error) {
        const details = error instanceof FailedCheck ? error.details : {};
        const reason = error instanceof Refusal ? error.message : hidePaths(messageOf(error));
        if (error instanceof Refusal || isInputError(error))
          this.roster.addRefusal(arena, name, { submitted, file: submission.name, error: reason, ...details });
        throw error;
      } finally {
        scratch.remove();
      }
    });
  }

  /** Plays a version in a match that counts for nothing. The logs of other people's bots are dropped. */
  async tryOut(access: EntryAccess, { version, against = 'random', seed }: TrialRequest): Promise<Trial> {
    const own = await this.versionOf(access, version);
    const isOwnOpponent = typeof against === 'number';
    const opponent = await (isOwnOpponent ? this.versionOf(access, against) : this.opponentNamed(against, access));
    const played = await this.queue.run(access.name, 'trying', (inTurn) =>
      inTurn('trying', () => this.play(access, own, opponent, seed ?? randomInt(MAX_SEED))),
    );
    const result = resultSeenBy(played, (side) => played.teams[side].agent === access.name);
    const trial = { ...played, ...result, version, ...(isOwnOpponent && { againstVersion: against }) };
    this.roster.addTrial(trial);
    return trial;
  }

  /** Two entrants who send the same files are still two entrants, each with results of its own. */
  async agentOf({ folder, entry, name }: BuildRecord, seat: Seat): Promise<AgentSpec> {
    if (!existsSync(this.pathOf(folder)))
      throw new InputError(`The files of "${name}" are missing from the server, and must be submitted again.`);
    const agent = await unpackedAgent(this.pathOf(folder), seat, name, entry ?? undefined);
    return { ...agent, owner: name };
  }

  private async accept(
    access: EntryAccess,
    upload: Upload & Submission,
    draft: string,
    submitted: string,
  ): Promise<VersionRecord> {
    const { records, roster } = this;
    const { venue, name } = access;
    const [arena, [seat]] = [venue.arena.id, venue.seats];
    const agent = await unpack(upload, draft, seat, name);
    const played = await this.play(access, agent, await resolveAgent('random', seat), 0);
    if (played.teams[0].status !== 'ok') throw new FailedCheck(played);

    const [folder, bytes] = [randomUUID(), await sizeOf(draft)];
    const build = { folder, entry: upload.entry ?? null, arena, name, hash: agent.hash, bytes, submitted };
    makeFolder(this.pathOf(''));
    return records.atomically(() => {
      records.addBuild(build);
      if (upload.enters) records.enterBuild(build);
      const [latest] = roster.versions(arena, name);
      roster.addTrial({ ...played, version: latest.version });
      renameSync(draft, this.pathOf(folder));
      return latest;
    });
  }

  private versionOf({ venue, name }: EntryAccess, version: number): Promise<AgentSpec> {
    return this.agentOf(this.roster.version(venue.arena.id, name, version), venue.seats[0]);
  }

  private async opponentNamed(name: string, { venue: { arena, seats } }: EntryAccess): Promise<AgentSpec> {
    const { catalogue } = this.server;
    const builds = this.records.builds().filter((build) => build.arena === arena.id);
    const build = builds.find((candidate) => candidate.name === name);
    if (build) return this.agentOf(build, seats[0]);
    const { agents } = (await catalogue.arenas()).find(({ id }) => id === arena.id)!;
    if (!agents.includes(name)) throw unknownName('bot', name, [...agents, ...builds.map((other) => other.name)]);
    return (await catalogue.plan({ arena: arena.id, agents: seats.map(() => name) })).spec.agents[0];
  }

  /** The replay counts against the entrant's share of the disk. */
  private async play(access: EntryAccess, own: AgentSpec, opponent: AgentSpec, seed: number): Promise<Played> {
    const { venue, name, caller } = access;
    const agents = venue.seats.map((_, side) => (side === 0 ? own : opponent));
    const { roomId, result } = await this.server.playFor({ ...caller, name }, { ...venue.conditions, seed, agents });
    return { ...result, recordingId: roomId, at: new Date().toISOString(), entrant: name };
  }

  private pathOf(folder: string): string {
    return join(this.records.folder, 'builds', folder);
  }
}

/** A power cut leaves nobody to remove a temporary folder. A recent one may be in use by another server on this data. */
function removeAbandoned(uploads: string): void {
  for (const folder of globSync('*', { cwd: uploads, onlyDirectories: true, absolute: true })) {
    const isOld = Date.now() - (statsOf(folder)?.mtimeMs ?? 0) > ABANDONED_AFTER_MS;
    if (isOld) rmSync(folder, { recursive: true, force: true });
  }
}

async function sizeOf(folder: string): Promise<number> {
  const entries = await Promise.all(
    (await readdir(folder, { recursive: true })).map((name) => stat(join(folder, name))),
  );
  return entries.reduce((sum, { size }) => sum + size, 0);
}
