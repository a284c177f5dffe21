// Where a policy's random tries are made: among its actions, or among the latents that lead to them.
import { InputError } from '../../core/errors.js';
import type { TrainingContext } from '../algorithms/algorithm.js';
import { tf, type ParameterSet } from '../engine/index.js';
import { normalHead } from './heads.js';
import type { Policy } from './policy.js';

/** What reinforcement learning needs of a policy. */
export type Explorer = Pick<Policy, 'parameters' | 'sampleSize' | 'distribution' | 'actor' | 'trunk' | 'settings'>;

/** Only the encoder learns. One try moves the whole body as some expert would, so few are wasted. */
export function latentExplorer({
  policy,
  inherited,
  task,
}: Pick<TrainingContext, 'policy' | 'inherited' | 'task'>): Explorer {
  const { bottleneck, trunk, settings } = policy;
  if (!bottleneck) throw new InputError('Exploring the latent needs a policy with a "latent".');
  policy.normaliser.frozen = true;
  const { size } = bottleneck.sizes.latent;
  const controls = Array.from({ length: size }, (_, offset) => ({ offset, min: -1, max: 1 }));
  const head = normalHead('latent', controls, size, settings.latent!.deviation);
  const names = Object.keys(bottleneck.encoders);
  const encoder = names.length > 1 ? task.task.encoder! : names[0];
  const parameters: ParameterSet = { ...bottleneck.encoders[encoder].parameters, ...head.parameters };
  const distribution: Explorer['distribution'] = (weights, inputs) =>
    head.distribution(weights, bottleneck.encode(weights, inputs, encoder).mean);

  const actor: Explorer['actor'] = (learned, arrays, decide) =>
    policy.actor({ ...policy.parameters, ...learned }, { ...inherited, ...arrays }, (situation) => {
      const { weights, inputs, observations, draws } = situation;
      const latents = distribution(weights, inputs);
      const sample = latents.sample(tf.slice(draws, [0, 0], [-1, head.noiseSize]));
      const latent = bottleneck.asGivenBy(encoder, inputs, sample);
      const actions = policy.toActions(bottleneck.through(weights, inputs, latent), observations);
      return { actions, ...decide({ ...situation, distribution: latents, sample }) };
    });
  return { parameters, sampleSize: size, distribution, actor, trunk, settings };
}
