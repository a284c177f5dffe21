import { InputError, messageOf } from '../../core/errors.js';
import { padderFor, withPadding } from '../../core/padding.js';
import type { Agent, AgentFactory, Seat } from '../agent.js';
import { levelsOf } from '../games/registry.js';
import { controllerFor, limiterFor } from '../levels/controller.js';
import type { Controller } from '../levels/level.js';
import { refuseNaN } from '../read-actions.js';
import { ACTIONS_LEVEL, checkFit, fitOf, layoutsFor, type Fit, type Layouts } from './fit.js';
import { loadModel, type Model } from './model.js';
import { readPolicyFile, type PolicyFile } from './policy-file.js';
import { policyOf, type FittedPolicy } from './policy.js';

interface Loaded extends Pick<PolicyFile, 'subject' | 'hash' | 'fit' | 'loadout' | 'layers'> {
  readonly model: Promise<Model>;
  /** Absent for a policy that gives the arena's own actions. */
  readonly level?: string;
}

const PRECISIONS = '. ONNX Runtime lacks most operations in bfloat16, and some in float64: export policy.float().';

/** One session for each path. The garbage collector frees one that is replaced, once no match is using it. */
const cache = new Map<string, Loaded>();

function loadLatest(path: string): Loaded {
  const { subject, hash, fit, loadout, bytes, externalData, layers } = readPolicyFile(path);
  if (cache.get(path)?.hash !== hash) {
    const model = loadModel(bytes, { externalData }).catch((error) => {
      const lacksKernel = /not find an implementation/.test(messageOf(error));
      throw new InputError(`${subject} does not load: ${messageOf(error)}${lacksKernel ? PRECISIONS : ''}`);
    });
    const level = fit.level === ACTIONS_LEVEL ? undefined : fit.level;
    cache.set(path, { subject, hash, fit, loadout, layers, level, model });
  }
  return cache.get(path)!;
}

async function fitted({ subject, fit, level, layers, model }: Loaded, layouts: Layouts): Promise<FittedPolicy> {
  const session = await model;
  checkFit(subject, fit, layouts);
  const declared = level === undefined || layouts.level ? undefined : levelsOf(layouts.arena)[level];
  if (declared?.holdsLayers && Object.keys(declared.layers ?? {}).some((name) => !layers[name]))
    throw new InputError(`${subject} needs the layers below its level, "${level}". Enter its whole build.`);
  const own = layoutsFor(fit, layouts);
  const padded = withPadding(own, true);
  const isPadded = own.observation.fields.some(({ mostRows }) => mostRows) && fit.layout === fitOf(padded).layout;
  if (!isPadded) return policyOf(subject, session, own);
  const { policy, stateSize } = await policyOf(subject, session, padded);
  const pad = padderFor(own.observation);
  return {
    stateSize,
    policy(observations, actions, states) {
      const inputs = new Float32Array((observations.length / own.observation.size) * padded.observation.size);
      pad(observations, inputs);
      return policy(inputs, actions, states);
    },
  };
}

export type LoadedPolicy = Pick<Loaded, 'hash' | 'loadout' | 'level' | 'layers'> & Pick<Fit, 'camera'> & FittedPolicy;

/** A build's loadout, for each player of a seat. */
export const loadoutFor = ({ players }: Seat, loadout: string | undefined): string[] | undefined =>
  loadout === undefined ? undefined : Array<string>(players).fill(loadout);

/** The policy of a build's folder or an .onnx file, with its hash. One that does not fit is refused. */
export async function loadPolicy(path: string, layouts: Layouts): Promise<LoadedPolicy> {
  const loaded = loadLatest(path);
  const { hash, loadout, level, layers, fit } = loaded;
  return { ...(await fitted(loaded, layouts)), hash, loadout, level, layers, camera: fit.camera };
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
      get level() {
        return controller ? undefined : loaded.level;
      },
      async start() {
        const { policy, stateSize } = await fitted(loaded, seat);
        const states = new Float32Array(seat.players * stateSize);
        act = (observations, actions) => policy(observations, actions, states);
        if (loaded.level === undefined) return;
        controller = await controllerFor(seat, loaded.level, loaded.layers, loaded.fit.camera);
        act = onceAPeriod(seat, loaded.level, act, controller);
      },
      act: (observations, actions) => act(observations, actions),
      intents: () => controller?.intents?.(),
      orders: () => controller?.orders?.(),
    };
  };
}

/** A network at a level decides once in each period, as it did in training. That is carried out in every step. */
function onceAPeriod(seat: Seat, level: string, decide: Agent['act'], controller?: Controller): Agent['act'] {
  const layout = seat.levels[level];
  const [given, limit] = [new Float32Array(seat.players * layout.size), limiterFor(layout)];
  let steps = 0;
  return async (observations, actions) => {
    if (steps++ % layout.period === 0) {
      await decide(observations, given);
      refuseNaN(given, layout);
      limit(given);
    }
    return controller ? controller(observations, given, actions) : actions.set(given);
  };
}
