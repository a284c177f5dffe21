// Weights that a stage takes from elsewhere than the same place in the build that it starts from.
import { covers } from './lesson.js';
import type { Arrays } from '../engine/index.js';
import { widened } from '../policy/normaliser.js';
import type { Policy } from '../policy/policy.js';

/** Of a motor build's weights, those that move the body, for a policy that brings encoders of its own. */
export function decoderIn(weights: Arrays, { bottleneck, featureSize }: Policy): Arrays {
  const kept = Object.entries(weights).filter(([name]) => covers('prior', name) || covers('decoder', name));
  return { ...Object.fromEntries(kept), ...widened(weights, bottleneck!.bodySize, featureSize) };
}

/** `copies` names, for each part, the one that it starts as. */
export function withCopies(weights: Arrays, copies: Readonly<Record<string, string>> = {}): Arrays {
  const copied = Object.entries(copies).flatMap(([part, original]) =>
    Object.entries(weights)
      .filter(([name]) => covers(original, name))
      .map(([name, values]) => [part + name.slice(original.length), values]),
  );
  return { ...weights, ...Object.fromEntries(copied) };
}
