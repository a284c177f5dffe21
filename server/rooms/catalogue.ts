import { builtInAgents, remoteAgent, resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import { arenaIds, gameOf } from '../../agents/games/registry.js';
import { unknownName } from '../../core/errors.js';
import { learnedIds } from '../match/learned-names.js';
import { loadArena } from '../match/load-arena.js';
import { openVenue, requireOnePerSide, type ConditionsRequest, type MatchSpec, type Venue } from '../match/spec.js';
import type { TimeControl } from '../match/time-control.js';
import type { Lobby, NewMatch } from '../wire.js';
import type { Admission } from './live-match.js';
import { GUEST_SEAT, OPEN_SEAT } from './names.js';

export interface Offer {
  /** Modules of the user's, beside the shipped arenas. */
  readonly arenas?: readonly string[];
  /** Bots beside the built-in ones, for one arena's id or else for all. One with a `spec` is not looked up again. */
  readonly agents?: readonly { readonly label: string; readonly arena?: string; readonly spec?: AgentSpec }[];
  readonly timeControl?: Partial<TimeControl>;
}

/** What clients may make a match of. A name from the network is only ever looked up here, never taken as a path. */
export class Catalogue {
  private listed?: Promise<Lobby['arenas']>;

  private constructor(
    private readonly offer: Offer,
    /** From an arena's id to its source. */
    readonly sources: ReadonlyMap<string, string>,
  ) {}

  static async of(offer: Offer): Promise<Catalogue> {
    const own = await Promise.all(
      (offer.arenas ?? []).map(async (source) => [(await loadArena(source)).id, source] as const),
    );
    return new Catalogue(offer, new Map([...[...arenaIds, ...learnedIds].map((id) => [id, id] as const), ...own]));
  }

  arenas(): Promise<Lobby['arenas']> {
    return (this.listed ??= this.list());
  }

  /** The id of an arena that is offered, which may be named without its version. */
  idOf(arena: string): string | undefined {
    return [...this.sources.keys()].findLast((id) => id === arena || gameOf(id) === arena);
  }

  async venue(request: ConditionsRequest, sides?: number): Promise<Venue> {
    const ids = [...this.sources.keys()];
    const id = this.idOf(request.arena);
    if (id === undefined) throw unknownName('arena', request.arena, [...new Set([...ids.map(gameOf), ...ids])]);
    const timeControl = { ...this.offer.timeControl, ...request.timeControl };
    return openVenue({ arena: this.sources.get(id)!, options: request.options, timeControl }, sides);
  }

  async plan(request: NewMatch): Promise<{ spec: MatchSpec; admissions: Admission[] }> {
    const venue = await this.venue(request, request.agents.length);
    const { id } = venue.arena;
    requireOnePerSide(venue, request.agents);

    const offered = this.agentsFor(venue.seats[0].arena);
    const admissions = request.agents.map((label) => (label === GUEST_SEAT || label === OPEN_SEAT ? label : 'invited'));
    const agents = request.agents.map(async (label, team) => {
      if (admissions[team] !== 'invited') return { ...remoteAgent(`remote:${label}`), label };
      if (!offered.includes(label) && !label.startsWith('remote:')) throw unknownName(`${id} bot`, label, offered);
      return this.offer.agents?.find((agent) => agent.label === label)?.spec ?? resolveAgent(label, venue.seats[team]);
    });
    return { spec: { ...venue.conditions, seed: request.seed ?? 0, agents: await Promise.all(agents) }, admissions };
  }

  /** One at a time, since Jest's loader fails on imports that race for the same module. */
  private async list(): Promise<Lobby['arenas']> {
    const listed = [];
    for (const [id, source] of this.sources) {
      const { arena, conditions, seats } = await openVenue({ arena: source });
      const playable = arena.scene({ options: conditions.options, seed: 0 }).controls !== undefined;
      const agents = this.agentsFor(seats[0].arena);
      listed.push({ id, about: arena.about ?? '', sides: seats.length, agents, playable });
    }
    return listed;
  }

  private agentsFor(id: string): string[] {
    const own = (this.offer.agents ?? []).filter(({ arena = id }) => arena === id).map(({ label }) => label);
    return [...new Set([...own, ...builtInAgents(id)])];
  }
}
