import { setImmediate } from 'node:timers/promises';
import { Inputs } from '../../../agents/inputs.js';
import { builtInAgents, resolveAgent, type AgentSpec } from '../../../agents/resolve.js';
import { messageOf } from '../../../core/errors.js';
import { hidePaths } from '../../../core/node/host-paths.js';
import { headlineOf } from '../../match/result.js';
import type { Venue } from '../../match/spec.js';
import { AVERAGE_RATING, type Rating } from '../../tournament/statistics/bradley-terry.js';
import type { ResultStore } from '../../tournament/store.js';
import type { BuildRecord } from '../records.js';
import type { Submissions } from '../submissions.js';

const LOAD_AGAIN_AFTER_MS = 60_000;
const UNRATED: Rating = { rating: AVERAGE_RATING, margin: 1000 };

/** One build on a ladder, or one built-in bot. */
export interface Contender {
  readonly serial: number;
  readonly name: string;
  readonly hash: string;
  readonly build?: BuildRecord;
  /** Absent if it cannot be loaded. It then keeps its results, and plays no more. */
  readonly agent?: AgentSpec;
  readonly failure?: { readonly reason: string; readonly at: number };
  estimate: Rating;
}

/** Who is on a ladder. */
export class Field {
  /** Newest first, and then the built-in bots. */
  members: readonly Contender[] = [];
  private serials = 0;

  constructor(
    private readonly venue: Venue,
    private readonly store: ResultStore,
    private readonly submissions: Pick<Submissions, 'agentOf'>,
  ) {}

  /** The members that these builds would make. Those that have not changed are the same objects. */
  async membersFor(builds: readonly BuildRecord[]): Promise<Contender[]> {
    const wanted = new Map<string, BuildRecord | undefined>(
      builds.toSorted((a, b) => b.submitted.localeCompare(a.submitted)).map((build) => [build.name, build]),
    );
    for (const name of builtInAgents(this.venue.arena.id)) if (!wanted.has(name)) wanted.set(name, undefined);

    const known = new Map(this.members.map((member) => [member.name, member]));
    const members = [];
    for (const [name, build] of wanted) {
      const member = known.get(name);
      const isStale = member?.failure && Date.now() - member.failure.at > LOAD_AGAIN_AFTER_MS;
      members.push(
        member && member.build?.folder === build?.folder && !isStale ? member : await this.load(name, build),
      );
    }
    return members;
  }

  private async load(name: string, build?: BuildRecord): Promise<Contender> {
    // Loading reads all of a build's files, so requests get their turn between one build and the next.
    await setImmediate();
    const [seat] = this.venue.seats;
    const common = { serial: this.serials++, name, build, estimate: UNRATED };
    try {
      const found = await (build ? this.submissions.agentOf(build, seat) : resolveAgent(name, seat));
      const agent = this.store.revised(new Inputs(found, this.store.folder));
      return { ...common, hash: agent.hash, agent };
    } catch (error) {
      // Every spectator reads the reason, and its later lines may quote the bot's code.
      const reason = headlineOf(hidePaths(messageOf(error)));
      return { ...common, hash: build?.hash ?? '', failure: { reason, at: Date.now() } };
    }
  }
}
