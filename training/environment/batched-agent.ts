// One AGENT, playing a side in each of many games at once.
import { withCamera, type AgentFactory, type Seat } from '../../agents/agent.js';
import { loadAgent } from '../../agents/load.js';
import { partsOf } from '../../agents/mixed.js';
import { loadoutFor, loadPolicy, type LoadedPolicy } from '../../agents/onnx/load-policy.js';
import { resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import { InputError } from '../../core/errors.js';
import { Side } from '../../server/match/side.js';
import type { StintRecorder } from '../../server/match/stint-recorder.js';
import { DEFAULT_TIME_CONTROL } from '../../server/match/time-control.js';
import { MixedAgent } from './mixed-agent.js';
import type { BatchedAgent, Joined, Slot } from './slot.js';

const CHECK_TIME_EVERY_MS = 500;
const MAX_PROCESSES = 32;

/** For an episode that becomes a replay: gives what keeps a bot's orders and marks in a slot. */
export type RecorderFor = (bot: AgentSpec, slot: Slot) => StintRecorder;

export const loadBatchedAgent = async (label: string, seat: Seat, recorderFor?: RecorderFor): Promise<BatchedAgent> =>
  batched(await resolveAgent(label, seat), seat, recorderFor);

async function batched(spec: AgentSpec, seat: Seat, recorderFor?: RecorderFor): Promise<BatchedAgent> {
  if (spec.kind === 'mixed')
    return new MixedAgent(spec, await Promise.all(spec.parts.map((bot) => batched(bot, seat, recorderFor))));
  if (spec.kind === 'onnx') {
    const network = await loadPolicy(spec.path, seat);
    if (network.level === seat.level || network.level === undefined)
      return new BatchedNetwork(network, seat, (slot) => recorderFor?.(spec, slot));
  }
  return new AgentPerSlot(spec, await loadAgent(spec, seat.arena), recorderFor);
}

export function checkProcesses(spec: AgentSpec, sides: number): void {
  const { label } = partsOf(spec).find(({ kind }) => kind !== 'scripted' && kind !== 'onnx') ?? {};
  if (label === undefined || sides <= MAX_PROCESSES) return;
  throw new InputError(
    `${label} needs a process for each side that it plays, and may have ${MAX_PROCESSES}. Use fewer environments.`,
  );
}

/** One run of a policy serves every slot. */
class BatchedNetwork implements BatchedAgent {
  /** With the states of its players, which start afresh in each episode. */
  private readonly slots = new Map<Slot, Float32Array>();
  private readonly observationSize: number;
  private observations = new Float32Array();
  private actions = new Float32Array();
  private states = new Float32Array();

  constructor(
    private readonly loaded: LoadedPolicy,
    private readonly seat: Seat,
    private readonly recorderIn: (slot: Slot) => StintRecorder | undefined,
  ) {
    this.observationSize = withCamera(seat, loaded.camera).observation.size;
  }

  async join(slot: Slot): Promise<Joined> {
    this.recorderIn(slot)?.started(this.loaded);
    this.slots.set(slot, new Float32Array(slot.seat.players * this.loaded.stateSize));
    return { loadout: loadoutFor(slot.seat, this.loaded.loadout), layers: this.loaded.layers };
  }

  async leave(slot: Slot): Promise<void> {
    this.slots.delete(slot);
  }

  async act(): Promise<void> {
    if (this.slots.size === 0) return;
    this.fitBuffers();
    const { policy, camera, stateSize } = this.loaded;
    const { observations, observationSize } = this;
    let row = 0;
    for (const [{ seat, firstPlayer, environment }, states] of this.slots) {
      const observer = environment.observers.through(camera);
      if (stateSize > 0) this.states.set(states, row * stateSize);
      for (let at = 0; at < seat.players; at++)
        observer.observe(firstPlayer + at, observations, row++ * observationSize);
    }
    await policy(observations, this.actions, this.states);
    let [action, state] = [0, 0];
    for (const [{ actions }, states] of this.slots) {
      for (let i = 0; i < actions.length; i++) actions[i] = this.actions[action++];
      if (stateSize > 0) states.set(this.states.subarray(state, (state += states.length)));
    }
  }

  private fitBuffers(): void {
    let players = 0;
    for (const { seat } of this.slots.keys()) players += seat.players;
    if (this.actions.length === players * this.seat.action.size) return;
    this.observations = new Float32Array(players * this.observationSize);
    this.actions = new Float32Array(players * this.seat.action.size);
    this.states = new Float32Array(players * this.loaded.stateSize);
  }
}

/** An agent of its own for each slot and episode, under the same rules as in a match. */
class AgentPerSlot implements BatchedAgent {
  private readonly sides = new Map<Slot, Side>();

  constructor(
    private readonly spec: AgentSpec,
    private readonly createAgent: AgentFactory,
    private readonly recorderFor?: RecorderFor,
  ) {}

  async join(slot: Slot): Promise<Joined> {
    checkProcesses(this.spec, this.sides.size + 1);
    const side = new Side(slot.seat, slot.firstPlayer, this.recorderFor?.(this.spec, slot));
    this.sides.set(slot, side);
    await this.inTime([side.start(this.createAgent, DEFAULT_TIME_CONTROL, false)]);
    this.check(side);
    return side;
  }

  async leave(slot: Slot): Promise<void> {
    await this.sides.get(slot)?.close();
    this.sides.delete(slot);
  }

  async act(): Promise<void> {
    const awaited = [];
    for (const [{ environment }, side] of this.sides) {
      side.look(environment.observers);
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
