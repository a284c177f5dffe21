import { randomUUID } from 'node:crypto';
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Seat } from '../../agents/agent.js';
import type { Upload } from '../../agents/bundles/extract.js';
import { unpack, unpackedAgent } from '../../agents/bundles/unpack.js';
import { builtInAgents, resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import { InputError } from '../../core/errors.js';
import { inMebibytes, MEBIBYTE } from '../../core/sizes.js';
import type { Venue } from '../match/spec.js';
import { Refusal } from '../rooms/access.js';
import type { MatchServer } from '../rooms/server.js';
import { requireSoundName, type BuildRecord, type Records } from './records.js';

/** Earlier builds are kept, so an entrant's share of the disk is limited instead. */
const MAX_BYTES_OF_AN_ENTRANT = 1024 * MEBIBYTE;
const MAX_AT_ONCE = 4;

/** Takes in other people's bots, which only ever run in the sandbox. */
export class Submissions {
  private readonly underWay = new Set<string>();

  constructor(
    private readonly records: Records,
    private readonly server: MatchServer,
  ) {}

  /** `receive` is called once the submission has a place. A bot is accepted if it gets through one match. */
  async submit(venue: Venue, name: string, receive: () => Promise<Upload>): Promise<BuildRecord> {
    requireSoundName(name);
    if (builtInAgents(venue.arena.id).includes(name)) throw new InputError(`"${name}" is a built-in bot's name.`);
    if (this.underWay.has(name)) throw new Refusal(429, `The last submission of "${name}" is still being checked.`);
    if (this.underWay.size >= MAX_AT_ONCE)
      throw new Refusal(503, 'The server is busy with other submissions. Try again.');
    if (this.records.bytesSubmittedBy(name) > MAX_BYTES_OF_AN_ENTRANT) {
      throw new Refusal(413, `"${name}" has submitted more than the limit of ${inMebibytes(MAX_BYTES_OF_AN_ENTRANT)}.`);
    }

    const folder = randomUUID();
    const path = this.pathOf(folder);
    this.underWay.add(name);
    try {
      const upload = await receive();
      const agent = await unpack(upload, path, venue.seats[0], name);
      await this.tryOut(venue, agent);
      const build = {
        folder,
        entry: upload.entry ?? null,
        arena: venue.arena.id,
        name,
        hash: agent.hash,
        bytes: await sizeOf(path),
        submitted: new Date().toISOString(),
      };
      this.records.addBuild(build);
      this.records.enterBuild(build);
      return build;
    } catch (error) {
      await rm(path, { recursive: true, force: true });
      throw error;
    } finally {
      this.underWay.delete(name);
    }
  }

  /** Two entrants who send the same files are still two entrants, each with results of its own. */
  async agentOf({ folder, entry, name }: BuildRecord, seat: Seat): Promise<AgentSpec> {
    const agent = await unpackedAgent(this.pathOf(folder), seat, name, entry ?? undefined);
    return { ...agent, owner: name };
  }

  private async tryOut({ conditions, seats }: Venue, agent: AgentSpec): Promise<void> {
    const opponents = await Promise.all(seats.slice(1).map((seat) => resolveAgent('random', seat)));
    const { result } = await this.server.play({ ...conditions, seed: 0, agents: [agent, ...opponents] });
    const [{ status, message }] = result.teams;
    if (status !== 'ok') throw new Refusal(422, `The bot forfeited its trial match (${status}). ${message}`);
  }

  private pathOf(folder: string): string {
    return join(this.records.folder, 'builds', folder);
  }
}

async function sizeOf(folder: string): Promise<number> {
  const entries = await Promise.all(
    (await readdir(folder, { recursive: true })).map((name) => stat(join(folder, name))),
  );
  return entries.reduce((sum, { size }) => sum + size, 0);
}
