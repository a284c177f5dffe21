// One AGENT, playing a side in each of many games at once.
import type { AgentFactory, Seat } from '../../agents/agent.js';
import { loadAgent } from '../../agents/load.js';
import { loadoutFor, loadPolicy, type LoadedPolicy } from '../../agents/onnx/load-policy.js';
import { resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import type { Simulation } from '../../arenas/arena.js';
import { InputError } from '../../common/errors.js';
import { Side } from '../../server/match/side.js';
import { DEFAULT_TIME_CONTROL } from '../../server/match/time-control.js';

const CHECK_TIME_EVERY_MS = 500;
const MAX_PROCESSES = 32;

/** A side of one game, and where its actions go. */
export interface Post {
  readonly seat: Seat;
  readonly firstPlayer: number;
  readonly actions: Float32Array;
  readonly venue: { readonly game: Simulation };
}

export interface Squad {
  /** Takes a post for one episode, before its game exists. Returns the loadout that the agent chose, if any. */
  join(post: Post): Promise<readonly string[] | undefined>;
  leave(post: Post): Promise<void>;
  /** Writes the actions of every post. */
  act(): Promise<void>;
}

export async function loadSquad(label: string, seat: Seat): Promise<Squad> {
  const spec = await resolveAgent(label, seat);
  if (spec.kind === 'onnx') return new NetworkSquad(await loadPolicy(spec.path, seat));
  return new AgentSquad(spec, await loadAgent(spec, seat.arena));
}

export function checkProcesses({ kind, label }: AgentSpec, sides: number): void {
  if (kind === 'scripted' || kind === 'onnx' || sides <= MAX_PROCESSES) return;
  throw new InputError(
    `${label} needs a process for each side that it plays, and may have ${MAX_PROCESSES}. Use fewer environments.`,
  );
}

/** A policy keeps nothing between steps, so one run of it serves every post. */
class NetworkSquad implements Squad {
  private readonly posts = new Set<Post>();
  private observations = new Float32Array();
  private actions = new Float32Array();

  constructor(private readonly loaded: LoadedPolicy) {}

  async join(post: Post): Promise<readonly string[] | undefined> {
    this.posts.add(post);
    return loadoutFor(post.seat, this.loaded.loadout);
  }

  async leave(post: Post): Promise<void> {
    this.posts.delete(post);
  }

  async act(): Promise<void> {
    if (this.posts.size === 0) return;
    this.fitBuffers();
    let at = 0;
    for (const { seat, firstPlayer, venue } of this.posts) {
      for (let player = 0; player < seat.players; player++, at += seat.observation.size) {
        venue.game.observe(firstPlayer + player, this.observations, at);
      }
    }
    await this.loaded.policy(this.observations, this.actions);
    at = 0;
    for (const { actions } of this.posts) for (let i = 0; i < actions.length; i++) actions[i] = this.actions[at++];
  }

  private fitBuffers(): void {
    let players = 0;
    for (const { seat } of this.posts) players += seat.players;
    const [{ seat }] = this.posts;
    if (this.actions.length === players * seat.action.size) return;
    this.observations = new Float32Array(players * seat.observation.size);
    this.actions = new Float32Array(players * seat.action.size);
  }
}

/** An agent of its own for each post and episode, under the same rules as in a match. */
class AgentSquad implements Squad {
  private readonly sides = new Map<Post, Side>();

  constructor(
    private readonly spec: AgentSpec,
    private readonly createAgent: AgentFactory,
  ) {}

  async join(post: Post): Promise<readonly string[]> {
    checkProcesses(this.spec, this.sides.size + 1);
    const side = new Side(post.seat, post.firstPlayer);
    this.sides.set(post, side);
    await this.inTime([side.start(this.createAgent, DEFAULT_TIME_CONTROL, false)]);
    this.check(side);
    return side.loadout;
  }

  async leave(post: Post): Promise<void> {
    await this.sides.get(post)?.close();
    this.sides.delete(post);
  }

  async act(): Promise<void> {
    const awaited = [];
    for (const [{ venue }, side] of this.sides) {
      const answer = side.ask(venue.game);
      if (answer) awaited.push(answer);
    }
    if (awaited.length > 0) await this.inTime(awaited);
    for (const [{ actions }, side] of this.sides) {
      this.check(side);
      actions.set(side.actions);
    }
  }

  private async inTime(answers: readonly Promise<void>[]): Promise<void> {
    const watchdog = setInterval(() => this.sides.forEach((side) => side.checkTime()), CHECK_TIME_EVERY_MS);
    await Promise.all(answers);
    clearInterval(watchdog);
  }

  private check({ fault }: Side): void {
    if (fault) throw new InputError(`${this.spec.label} cannot play on (${fault.status}): ${fault.message}`);
  }
}
