import { isDeepStrictEqual } from 'node:util';
import type { Layer, Layers, Seat } from '../../agents/agent.js';
import { defaultLayers } from '../../agents/games/registry.js';
import { partsOf, shareSeat } from '../../agents/mixed.js';
import { readPolicyFile } from '../../agents/onnx/policy-file.js';
import type { AgentSpec } from '../../agents/resolve.js';
import { InputError } from '../../core/errors.js';
import type { BatchedAgent, Joined, Slot } from './slot.js';

/** Bots that share a side in each of many games. Each plays its part of every slot, in its own way. */
export class MixedAgent implements BatchedAgent {
  private readonly shares = new Map<Slot, Slot[]>();
  private areLayersChecked = false;

  /** There is an agent for each of the spec's parts. */
  constructor(
    private readonly spec: AgentSpec,
    private readonly agents: readonly BatchedAgent[],
  ) {}

  async join(slot: Slot): Promise<Joined> {
    const { size } = slot.seat.action;
    const shares = shareSeat(this.spec, slot.seat).map(({ seat }) => {
      const { firstPlayer = 0, players } = seat;
      const actions = slot.actions.subarray(firstPlayer * size, (firstPlayer + players) * size);
      return { seat, firstPlayer: slot.firstPlayer + firstPlayer, actions, environment: slot.environment };
    });
    this.shares.set(slot, shares);
    const joined = await Promise.all(shares.map((share, part) => this.agents[part].join(share)));
    const layers = joined.map((each) => each.layers ?? {});
    this.checkLayers(slot.seat, layers);
    const loadout = shares.flatMap(({ seat: { players, loadouts } }, part) =>
      loadouts.length > 0 ? (joined[part].loadout ?? Array<string>(players).fill(loadouts[0])) : [],
    );
    return { loadout, layers: Object.assign({}, ...layers) };
  }

  async leave(slot: Slot): Promise<void> {
    await Promise.all((this.shares.get(slot) ?? []).map((share, part) => this.agents[part].leave(share)));
    this.shares.delete(slot);
  }

  async act(): Promise<void> {
    await Promise.all(this.agents.map((agent) => agent.act()));
  }

  /** A task at a control level runs one set of layers for a whole side. */
  private checkLayers({ arena, level }: Seat, brought: readonly Layers[]): void {
    if (level === undefined || this.areLayersChecked) return;
    const bytesOf = (layer: Layer): Buffer =>
      Buffer.from(typeof layer === 'string' ? readPolicyFile(layer).bytes : layer);
    for (const [name, usual] of Object.entries(defaultLayers(arena, level))) {
      const [first, ...rest] = brought.map((layers) => bytesOf(layers[name] ?? usual));
      const other = rest.findIndex((bytes) => !isDeepStrictEqual(bytes, first));
      if (other < 0) continue;
      const [one, another] = [0, other + 1].map((part) => partsOf(this.spec)[part].label);
      throw new InputError(`${one} and ${another} play on different "${name}", and this task runs one for each side.`);
    }
    this.areLayersChecked = true;
  }
}
