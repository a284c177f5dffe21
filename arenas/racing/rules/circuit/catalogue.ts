import type { Asset } from '../../../../core/asset.js';
import { hashNumbers, Random } from '../../../../core/math/index.js';
import { Circuit } from './circuit.js';
import { generatePlan } from './generate.js';
import { planOf } from './outline.js';
import type { CircuitPlan } from './plan.js';
import { SHIPPED } from './shipped.js';

/** A shipped circuit, the number of a generated one, or a file. */
export type Track = keyof typeof SHIPPED | number | Asset<CircuitPlan>;

/** `track=random` draws from the generated circuits with numbers below this. */
export const RANDOM_CIRCUITS = 1_000_000;
const MOST_KEPT = 64;

/** Building a circuit costs as much as minutes of racing on it, so a thread keeps the latest. */
const built = new Map<string | number, Circuit>();

export function circuitOf(track: Track): Circuit {
  // An asset may come from the network, so the hash that it claims is not trusted with a place here.
  const key = typeof track === 'object' ? hashNumbers(Float64Array.from(track.content.flat())) : track;
  if (!built.has(key)) {
    if (built.size === MOST_KEPT) built.delete(built.keys().next().value!);
    built.set(key, new Circuit(planFor(track)));
  }
  return built.get(key)!;
}

function planFor(track: Track): CircuitPlan {
  if (typeof track === 'object') return track.content;
  return typeof track === 'number' ? generatePlan(track) : planOf(SHIPPED[track], new Random(0));
}
