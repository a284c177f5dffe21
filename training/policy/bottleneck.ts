// A policy in three networks, after neural probabilistic motor primitives (Merel et al., 2019). The encoder sees
// everything and gives a latent. The prior and the decoder see only the body, so any other encoder can drive them.
import { z } from 'zod';
import { mlp, parametersOf, tf, type Activation, type Network, type Tensor, type Tensors } from '../engine/index.js';
import { layers, section } from '../settings.js';

export const bottleneckSettings = section({
  /** The hidden layers of each encoder. */
  encoder: layers.default([256, 128]),
  /** The hidden layers of the prior. */
  prior: layers.default([128]),
  /** The initial standard deviation of the noise on the latent, under PPO's `explore: latent`. */
  deviation: z.number().positive().default(0.5),
});

/** The name of a policy's only encoder. */
export const ENCODER = 'encoder';

const OUTPUT_GAIN = 0.1;
/** The encoder starts far surer than the prior. If its noise drowned it, the decoder would learn to ignore it. */
const FIRST_LOG_STD = -2;

interface Sizes {
  readonly inputs: number;
  readonly latent: { readonly size: number; readonly limit: number };
  /** How many of the first inputs describe the body. */
  readonly body: number;
  /** The decoder's hidden layers, and then its output. */
  readonly decoder: readonly number[];
  /** The names of its encoders, of which the last inputs choose one or none. */
  readonly encoders?: readonly string[];
}

const isChosen = (inputs: Tensor, index: number, among: number): Tensor =>
  tf.slice(inputs, [0, inputs.shape[1]! - among + index], [-1, 1]);

/** That of the network for which the last inputs have a 1. */
export function chosenOutput(networks: readonly Network[], weights: Tensors, inputs: Tensor): Tensor {
  const outputs = networks.map((network, index) => {
    const own = network.apply(weights, inputs);
    return tf.mul(own, isChosen(inputs, index, networks.length));
  });
  return outputs.reduce((sum, own) => tf.add(sum, own));
}

export class Bottleneck implements Network {
  readonly parameters: Network['parameters'];
  readonly encoders: Readonly<Record<string, Network>>;
  private readonly prior: Network;
  private readonly decoder: Network;

  constructor(
    readonly sizes: Sizes,
    { encoder, prior }: z.output<typeof bottleneckSettings>,
    activation: Activation,
  ) {
    const options = { activation, outputGain: OUTPUT_GAIN };
    const { encoders: names = [ENCODER] } = sizes;
    this.encoders = Object.fromEntries(
      names.map((name) => [name, mlp(name, [sizes.inputs, ...encoder, 2 * sizes.latent.size], options)]),
    );
    this.prior = mlp('prior', [sizes.body, ...prior, 2 * sizes.latent.size], options);
    this.decoder = mlp('decoder', [sizes.body + sizes.latent.size, ...sizes.decoder], options);
    const networks = [...Object.values(this.encoders), this.prior, this.decoder];
    this.parameters = parametersOf(networks);
  }

  clip(latent: Tensor): Tensor {
    return tf.clipByValue(latent, -this.sizes.latent.limit, this.sizes.latent.limit);
  }

  /** Through the likeliest latent. */
  apply(weights: Tensors, inputs: Tensor): Tensor {
    return this.through(weights, inputs, this.encode(weights, inputs).mean);
  }

  /** A normal distribution over latents, by one encoder or else the chosen one. Under the prior, they are standard normal. */
  encode(weights: Tensors, inputs: Tensor, name?: string): Tensors<'mean' | 'logStd'> {
    const isChoice = name === undefined && this.sizes.encoders;
    const own = isChoice
      ? chosenOutput(Object.values(this.encoders), weights, inputs)
      : this.encoders[name ?? ENCODER].apply(weights, inputs);
    const [mean, logStd] = tf.split(own, 2, 1);
    return { mean, logStd: tf.add(logStd, FIRST_LOG_STD) };
  }

  /** As if the named encoder had given the latent: it counts for nothing where that is not the chosen one. */
  asGivenBy(name: string, inputs: Tensor, latent: Tensor): Tensor {
    const names = this.sizes.encoders;
    return names ? tf.mul(latent, isChosen(inputs, names.indexOf(name), names.length)) : latent;
  }

  through(weights: Tensors, inputs: Tensor, latent: Tensor): Tensor {
    const body = tf.slice(inputs, [0, 0], [-1, this.sizes.body]);
    return this.decode(weights, body, this.codeOf(weights, body, latent));
  }

  /** The prior's mean for this state of the body, plus its standard deviation times the latent. */
  codeOf(weights: Tensors, body: Tensor, latent: Tensor): Tensor {
    const [mean, spread] = tf.split(this.prior.apply(weights, body), 2, 1);
    return tf.add(mean, tf.mul(tf.softplus(spread), this.clip(latent)));
  }

  decode(weights: Tensors, body: Tensor, code: Tensor): Tensor {
    return this.decoder.apply(weights, tf.concat([body, code], 1));
  }
}
