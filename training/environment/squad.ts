// One AGENT, playing a side in each of many games at once.
import { withCamera, type AgentFactory, type Layers, type Seat } from '../../agents/agent.js';
import { loadAgent } from '../../agents/load.js';
import { loadoutFor, loadPolicy, type LoadedPolicy } from '../../agents/onnx/load-policy.js';
import { resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import type { Simulation } from '../../core/arena.js';
import type { CameraObservers } from '../../core/camera/observers.js';
import { InputError } from '../../core/errors.js';
import { Side } from '../../server/match/side.js';
import { DEFAULT_TIME_CONTROL } from '../../server/match/time-control.js';

const CHECK_TIME_EVERY_MS = 500;
const MAX_PROCESSES = 32;

/** A side of one game, and where its actions go. */
export interface Post {
  readonly seat: Seat;
  readonly firstPlayer: number;
  readonly actions: Float32Array;
  readonly venue: { readonly observers: CameraObservers; readonly game: Simulation };
}

export interface Squad {
  /** Takes a post for one episode, before its game exists. Returns the loadout that the agent chose, if any. */
  join(post: Post): Promise<readonly string[] | undefined>;
  leave(post: Post): Promise<void>;
  /** Those that it brings to a post that it has joined. */
  layersAt?(post: Post): Layers | undefined;
  /** Writes the actions of every post. */
  act(): Promise<void>;
}

export async function loadSquad(label: string, seat: Seat): Promise<Squad> {
  const spec = await resolveAgent(label, seat);
  if (spec.kind === 'onnx') {
    const network = await loadPolicy(spec.path, seat);
    if (network.level === seat.level || network.level === undefined) return new NetworkSquad(network, seat);
  }
  return new AgentSquad(spec, await loadAgent(spec, seat.arena));
}

export function checkProcesses({ kind, label }: AgentSpec, sides: number): void {
  if (kind === 'scripted' || kind === 'onnx' || sides <= MAX_PROCESSES) return;
  throw new InputError(
    `${label} needs a process for each side that it plays, and may have ${MAX_PROCESSES}. Use fewer environments.`,
  );
}

/** One run of a policy serves every post. */
class NetworkSquad implements Squad {
  /** With the states of its players, which start afresh in each episode. */
  private readonly posts = new Map<Post, Float32Array>();
  private readonly observationSize: number;
  private observations = new Float32Array();
  private actions = new Float32Array();
  private states = new Float32Array();

  constructor(
    private readonly loaded: LoadedPolicy,
    private readonly seat: Seat,
  ) {
    this.observationSize = withCamera(seat, loaded.camera).observation.size;
  }

  async join(post: Post): Promise<readonly string[] | undefined> {
    this.posts.set(post, new Float32Array(post.seat.players * this.loaded.stateSize));
    return loadoutFor(post.seat, this.loaded.loadout);
  }

  layersAt(): Layers {
    return this.loaded.layers;
  }

  async leave(post: Post): Promise<void> {
    this.posts.delete(post);
  }

  async act(): Promise<void> {
    if (this.posts.size === 0) return;
    this.fitBuffers();
    const { policy, camera, stateSize } = this.loaded;
    const { observations, observationSize } = this;
    let row = 0;
    for (const [{ seat, firstPlayer, venue }, states] of this.posts) {
      const observer = venue.observers.through(camera);
      if (stateSize > 0) this.states.set(states, row * stateSize);
      for (let at = 0; at < seat.players; at++)
        observer.observe(firstPlayer + at, observations, row++ * observationSize);
    }
    await policy(observations, this.actions, this.states);
    let [action, state] = [0, 0];
    for (const [{ actions }, states] of this.posts) {
      for (let i = 0; i < actions.length; i++) actions[i] = this.actions[action++];
      if (stateSize > 0) states.set(this.states.subarray(state, (state += states.length)));
    }
  }

  private fitBuffers(): void {
    let players = 0;
    for (const { seat } of this.posts.keys()) players += seat.players;
    if (this.actions.length === players * this.seat.action.size) return;
    this.observations = new Float32Array(players * this.observationSize);
    this.actions = new Float32Array(players * this.seat.action.size);
    this.states = new Float32Array(players * this.loaded.stateSize);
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

  layersAt(post: Post): Layers | undefined {
    return this.sides.get(post)!.layers;
  }

  async leave(post: Post): Promise<void> {
    await this.sides.get(post)?.close();
    this.sides.delete(post);
  }

  async act(): Promise<void> {
    const awaited = [];
    for (const [{ venue }, side] of this.sides) {
      side.look(venue.observers);
      const answer = side.ask();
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
