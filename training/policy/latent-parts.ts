import { BATCH, constants, exportOnnx, type Arrays, type Tensor, type Tensors } from '../engine/index.js';
import { normalised } from './normaliser.js';
import type { Policy } from './policy.js';

/** For a policy with a latent and one encoder: the three ONNX files that together do what its player does. */
export function latentParts(policy: Policy, arrays: Arrays): Record<string, Uint8Array> {
  const { bottleneck, features, normaliser } = policy;
  if (!bottleneck || features.encoders) return {};
  const weights = (): Tensors => constants(policy.parameters, arrays);
  const inputsOf = (seen: Tensor): Tensor => {
    const { mean, scale } = normaliser.statistics;
    return normalised(seen, { mean: mean.slice(0, seen.shape[1]), scale: scale.slice(0, seen.shape[1]) });
  };
  const [body, latent] = [features.body!.size, bottleneck.sizes.latent.size].map((size) => [BATCH, size]);
  const encoder = policy.export((observations) => {
    const { mean } = bottleneck.encode(weights(), inputsOf(features.of(observations)));
    return { latent: bottleneck.clip(mean) };
  });
  return {
    encoder: encoder.bytes,
    prior: exportOnnx({ proprioception: body, latent }, ({ proprioception, latent }) => ({
      code: bottleneck.codeOf(weights(), inputsOf(features.body!.of(proprioception)), latent),
    })),
    decoder: exportOnnx({ proprioception: body, code: latent }, ({ proprioception, code }) => {
      const outputs = bottleneck.decode(weights(), inputsOf(features.body!.of(proprioception)), code);
      return { actions: policy.toActions(policy.head.distribution(weights(), outputs).mode(), proprioception) };
    }),
  };
}
