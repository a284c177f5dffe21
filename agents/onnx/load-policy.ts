import { ActionCodec } from '../../core/action-codec.js';
import { encoderLayouts } from '../../arenas/football/skills/layout.js';
import { InputError, messageOf } from '../../core/errors.js';
import type { Agent, AgentFactory, Seat } from '../agent.js';
import { drillController, type Drills } from '../../arenas/football/skills/controller.js';
import { ORDER_LAYOUT, STEPS_PER_ORDER, takesOrders } from '../levels/layouts.js';
import type { Controller } from '../levels/levels.js';
import { refuseNaN } from '../read-actions.js';
import { checkFit, layoutsFor, type Fit, type Layouts } from './fit.js';
import { inspectModel } from './format.js';
import { descriptionIn } from './metadata.js';
import { loadModel, type Model } from './model.js';
import { readPolicyFile, type PolicyFile } from './policy-file.js';
import { policyOf, type FittedPolicy } from './policy.js';

interface Loaded extends Pick<PolicyFile, 'subject' | 'hash' | 'fit' | 'loadout'> {
  readonly model: Promise<Model>;
  readonly drills?: () => Promise<Drills>;
}

const PRECISIONS = '. ONNX Runtime lacks most operations in bfloat16, and some in float64: export policy.float().';

/** One session for each path. The garbage collector frees one that is replaced, once no match is using it. */
const cache = new Map<string, Loaded>();

function loadLatest(path: string): Loaded {
  const { subject, hash, fit, loadout, bytes, externalData, drills } = readPolicyFile(path);
  if (cache.get(path)?.hash !== hash) {
    const load = (network: Uint8Array): Promise<Model> =>
      loadModel(network, { externalData }).catch((error) => {
        const lacksKernel = /not find an implementation/.test(messageOf(error));
        throw new InputError(`${subject} does not load: ${messageOf(error)}${lacksKernel ? PRECISIONS : ''}`);
      });
    const loadDrills = async (network: Uint8Array): Promise<Drills> => {
      const layouts = encoderLayouts(descriptionIn(inspectModel(network).metadata).arena);
      return { layouts, policy: (await policyOf(`The drills of ${path}`, await load(network), layouts)).policy };
    };
    let below: Promise<Drills> | undefined;
    cache.set(path, {
      subject,
      hash,
      fit,
      loadout,
      model: load(bytes),
      drills: drills && (() => (below ??= loadDrills(drills))),
    });
  }
  return cache.get(path)!;
}

async function fitted(loaded: Loaded, layouts: Layouts): Promise<FittedPolicy> {
  const model = await loaded.model;
  checkFit(loaded.subject, loaded.fit, layouts);
  const own = layoutsFor(loaded.fit, layouts);
  if (own.action.size !== layouts.action.size && !loaded.drills) {
    throw new InputError(
      `${loaded.subject} needs the layers below its level, "${loaded.fit.level}". Enter its whole build.`,
    );
  }
  return policyOf(loaded.subject, model, own);
}

/** Whether its answers are orders, in a seat that takes joint targets. */
const needsDrills = ({ drills }: Loaded, { action }: Layouts): boolean => drills !== undefined && !takesOrders(action);

export type LoadedPolicy = Pick<PolicyFile, 'hash' | 'loadout'> &
  Pick<Fit, 'camera'> &
  FittedPolicy & { readonly needsDrills: boolean };

/** A build's loadout, for each player of a seat. */
export const loadoutFor = ({ players }: Seat, loadout: string | undefined): string[] | undefined =>
  loadout === undefined ? undefined : Array<string>(players).fill(loadout);

/** The policy of a build's folder or an .onnx file, with its hash. One that does not fit is refused. */
export async function loadPolicy(path: string, layouts: Layouts): Promise<LoadedPolicy> {
  const loaded = loadLatest(path);
  const { hash, loadout, fit } = loaded;
  return {
    ...(await fitted(loaded, layouts)),
    hash,
    loadout,
    camera: fit.camera,
    needsDrills: needsDrills(loaded, layouts),
  };
}

/** Agents that play the policy with this hash, and never a later one under the same name. */
export async function policyAgents(path: string, hash: string): Promise<AgentFactory> {
  const cached = cache.get(path);
  const loaded = cached?.hash === hash ? cached : loadLatest(path);
  await loaded.model;
  if (loaded.hash !== hash) throw new InputError(`${loaded.subject} changed after it was entered. Enter a copy of it.`);
  return (seat) => {
    let act: Agent['act'];
    let controller: Controller | undefined;
    return {
      loadout: loadoutFor(seat, loaded.loadout),
      camera: loaded.fit.camera,
      async start() {
        const { policy, stateSize } = await fitted(loaded, seat);
        const states = new Float32Array(seat.players * stateSize);
        act = (observations, actions) => policy(observations, actions, states);
        if (!needsDrills(loaded, seat)) return;
        controller = drillController(seat, await loaded.drills!());
        act = commanding(seat, act, controller);
      },
      act: (observations, actions) => act(observations, actions),
      intents: () => controller?.intents?.(),
    };
  };
}

/** New orders come on a slow clock, and are carried out in every step. They are clamped and rounded as in training. */
function commanding({ players }: Seat, decide: Agent['act'], controller: Controller): Agent['act'] {
  const orders = new Float32Array(players * ORDER_LAYOUT.size);
  const [codec, codes] = [new ActionCodec(ORDER_LAYOUT, players), new Int16Array(orders.length)];
  let steps = 0;
  return async (observations, actions) => {
    if (steps++ % STEPS_PER_ORDER === 0) {
      await decide(observations, orders);
      refuseNaN(orders, ORDER_LAYOUT);
      codec.encode(orders, codes);
      codec.decode(codes, orders);
    }
    await controller(observations, orders, actions);
  };
}
