import { InputError, messageOf } from '../../common/errors.js';
import { withCamera, type AgentFactory, type Seat } from '../agent.js';
import { checkFit, type Fit, type Layouts } from './fit.js';
import { loadModel, type Model } from './model.js';
import { readPolicyFile, type PolicyFile } from './policy-file.js';
import { policyOf, type FittedPolicy } from './policy.js';

type Loaded = Pick<PolicyFile, 'subject' | 'hash' | 'fit' | 'loadout'> & { readonly model: Promise<Model> };

/** One session for each path. The garbage collector frees one that is replaced, once no match is using it. */
const cache = new Map<string, Loaded>();

function loadLatest(path: string): Loaded {
  const { subject, hash, fit, loadout, bytes, externalData } = readPolicyFile(path);
  if (cache.get(path)?.hash !== hash) {
    const model = loadModel(bytes, { externalData }).catch((error) => {
      throw new InputError(`${subject} does not load: ${messageOf(error)}`);
    });
    cache.set(path, { subject, hash, fit, loadout, model });
  }
  return cache.get(path)!;
}

async function fitted(loaded: Loaded, layouts: Layouts): Promise<FittedPolicy> {
  const model = await loaded.model;
  checkFit(loaded.subject, loaded.fit, layouts);
  return policyOf(loaded.subject, model, withCamera(layouts, loaded.fit.camera));
}

export type LoadedPolicy = Pick<PolicyFile, 'hash' | 'loadout'> & Pick<Fit, 'camera'> & FittedPolicy;

/** A build's loadout, for each player of a seat. */
export const loadoutFor = ({ players }: Seat, loadout: string | undefined): string[] | undefined =>
  loadout === undefined ? undefined : Array<string>(players).fill(loadout);

/** The policy of a build's folder or an .onnx file, with its hash. One that does not fit is refused. */
export async function loadPolicy(path: string, layouts: Layouts): Promise<LoadedPolicy> {
  const loaded = loadLatest(path);
  return { ...(await fitted(loaded, layouts)), hash: loaded.hash, loadout: loaded.loadout, camera: loaded.fit.camera };
}

/** Agents that play the policy with this hash, and never a later one under the same name. */
export async function policyAgents(path: string, hash: string): Promise<AgentFactory> {
  const cached = cache.get(path);
  const loaded = cached?.hash === hash ? cached : loadLatest(path);
  await loaded.model;
  if (loaded.hash !== hash) throw new InputError(`${loaded.subject} changed after it was entered. Enter a copy of it.`);
  return (seat) => {
    let policy: FittedPolicy['policy'];
    let states: Float32Array;
    return {
      loadout: loadoutFor(seat, loaded.loadout),
      camera: loaded.fit.camera,
      async start() {
        const ready = await fitted(loaded, seat);
        policy = ready.policy;
        states = new Float32Array(seat.players * ready.stateSize);
      },
      act: (observations, actions) => policy(observations, actions, states),
    };
  };
}
