import { withCamera, type Seat } from '../../agents/agent.js';
import { NEXT_STATE, STATE } from '../../agents/onnx/policy.js';
import { formerLayout } from '../../core/layout.js';
import { InputError } from '../../core/errors.js';
import { withPadding } from '../../core/padding.js';
import {
  BATCH,
  checkCount,
  constants,
  exportOnnx,
  mlp,
  parametersOf,
  tf,
  type Arrays,
  type Network,
  type ParameterSet,
  type Tensor,
  type Tensors,
} from '../engine/index.js';
import type { Actor } from '../rollouts/rollout.js';
import { sumsOf, type Sum } from '../tasks/columns.js';
import { named, type OpenTask } from '../tasks/open-task.js';
import { blocksOf } from './blocks.js';
import { Bottleneck } from './bottleneck.js';
import type { Features } from './features.js';
import { jointHead, type Distribution, type Head } from './heads.js';
import { normalised, Normaliser } from './normaliser.js';
import type { PolicySettings } from './settings.js';
import { Trunk } from './trunk.js';

/** So that every action starts about as likely as any other. */
const OUTPUT_GAIN = 0.01;
const DEFAULT_LATENT = { size: 16, limit: 4 };

/** What an actor's function is given. Each tensor has a row for each player. */
export interface Situation extends Tensors<
  'observations' | 'features' | 'inputs' | 'expertActions' | 'chance' | 'draws'
> {
  readonly weights: Tensors;
  readonly distribution: Distribution;
  /** Drawn from `distribution`. */
  readonly sample: Tensor;
}

/** What a policy makes of one step: the blocks' inputs, what a rollout records, and what goes on to the next step. */
interface Perception {
  readonly inputs: Tensor;
  readonly recorded: Tensors<'features'>;
  readonly carried: Tensors;
}

/** From an observation to a distribution over actions: features, a normaliser, a trunk, one or more MLP blocks, and heads. */
export class Policy {
  readonly parameters: ParameterSet;
  /** Of all the stacked frames, oldest first. */
  readonly featureSize: number;
  /** What the actor records of each step, so that the trunk can be run on it again. */
  readonly recorded: Readonly<Record<'features', number>>;
  /** How many consecutive steps of one player are learned from together. */
  readonly unroll: number;
  readonly trunk: Trunk;
  readonly sampleSize: number;
  readonly normaliser: Normaliser;
  /** The one block of a policy with a latent. */
  readonly bottleneck?: Bottleneck;
  readonly head: Head;
  readonly features: Features;
  private readonly seat: Seat;
  /** How many of the features are from earlier steps. */
  private readonly historySize: number;
  private readonly blocks: readonly Network[];

  constructor(
    { task, seats: [seat] }: OpenTask,
    readonly settings: PolicySettings,
    inherited: Arrays = {},
  ) {
    const { camera, padded, features, frames, recurrent, hidden, activation } = settings;
    if (camera && features)
      throw new InputError('A policy has either "features" or a "camera", which may "keep" fields.');
    if (padded && (camera || !seat.observation.fields.some(({ mostRows }) => mostRows)))
      throw new InputError('A "padded" policy needs an observation whose lists vary in length, and no "camera".');
    this.seat = withCamera(withPadding(seat, padded), camera);
    // Without features a policy keeps to the fields that a layout first had, so that its weights fit in every version.
    const whole: Features = { of: (raw) => tf.slice(raw, [0, 0], [-1, formerLayout(this.seat.observation).size]) };
    this.features = features === undefined ? whole : named('features', task.features, features)(tf, this.seat);
    const frameSize = this.export((observations) => ({ features: this.features.of(observations) })).widths.features;
    this.featureSize = frames * frameSize;
    this.historySize = this.featureSize - frameSize;
    this.trunk = new Trunk(settings, frameSize, this.seat.observation);
    this.recorded = { features: this.featureSize, ...(recurrent && { memory: this.trunk.memorySize }) };
    this.unroll = recurrent?.unroll ?? 1;
    this.normaliser = new Normaliser(this.featureSize, inherited, settings.noiseFloor);

    const { decisions } = this.features;
    const blocks = decisions
      ? blocksOf(settings, decisions.layout)
      : blocksOf(settings, formerLayout(seat.action), task.defaults.actions);
    this.head = jointHead(blocks.map(({ head }) => head));
    this.sampleSize = this.head.size;
    this.bottleneck = this.bottleneckOf(settings);
    const options = { activation, outputGain: OUTPUT_GAIN };
    this.blocks = this.bottleneck
      ? [this.bottleneck]
      : blocks.map(({ name, head }) => mlp(name, [this.trunk.size, ...hidden, head.outputSize], options));
    this.parameters = parametersOf([this.trunk, ...this.blocks, this.head]);
    checkCount(this.parameters);
  }

  /** `inputs` are what the trunk gives. */
  distribution(weights: Tensors, inputs: Tensor): Distribution {
    const outputs = this.blocks.map((block) => block.apply(weights, inputs));
    return this.head.distribution(weights, tf.concat(outputs, 1));
  }

  /** For a policy with no frames and no trunk. */
  inputsOf(observations: Tensor): Tensor {
    return normalised(this.features.of(observations), this.normaliser.statistics);
  }

  toActions(sample: Tensor, observations: Tensor): Tensor {
    const decided = this.head.toActions(sample);
    const actions = this.mirror(this.features.decisions?.toActions(decided, observations) ?? decided, observations);
    const given = actions.shape[1]!;
    if (given === this.seat.action.size) return actions;
    // The fields that it does not know stay 0.
    const sums = Array.from({ length: this.seat.action.size }, (_, column): Sum =>
      column < given ? [[column, 1]] : [],
    );
    return sumsOf(tf, actions, sums);
  }

  toSample(actions: Tensor, observations: Tensor): Tensor {
    const mirrored = this.mirror(actions, observations);
    return this.head.toSample(this.features.decisions?.fromActions(mirrored, observations) ?? mirrored);
  }

  /** The ONNX file that plays: raw observations in, the likeliest actions out. */
  player(arrays: Arrays): Uint8Array {
    return this.export((observations, { [STATE]: state }) => {
      const weights = constants(this.parameters, arrays);
      const { inputs, carried } = this.perceive(weights, observations, state);
      return { actions: this.toActions(this.distribution(weights, inputs).mode(), observations), ...carried };
    }, this.stateInput).bytes;
  }

  /**
   * The graph that explores in rollouts, which record all that `decide` returns, and the features. Unless it returns
   * other `actions`, the sample is played. `chance` is one more uniform number for each row.
   */
  actor(parameters: ParameterSet, arrays: Arrays, decide: (situation: Situation) => Tensors): Actor {
    const { noiseSize } = this.head;
    const extra = { noise: noiseSize + 1, expertActions: this.seat.action.size, ...this.stateInput };
    return this.export((observations, { noise, expertActions, [STATE]: state }) => {
      const weights = constants(parameters, arrays);
      const { inputs, recorded, carried } = this.perceive(weights, observations, state);
      const { features } = recorded;
      const distribution = this.distribution(weights, inputs);
      const [draws, chance] = tf.split(noise, [noiseSize, 1], 1);
      const sample = distribution.sample(draws);
      const decided = decide({
        observations,
        features,
        inputs,
        expertActions,
        chance,
        draws,
        weights,
        distribution,
        sample,
      });
      return { ...recorded, ...carried, actions: this.toActions(sample, observations), ...decided };
    }, extra);
  }

  /** The ONNX graph of any function of observations. */
  export(compute: (observations: Tensor, others: Tensors) => Tensors, others: Actor['widths'] = {}): Actor {
    const inputs = Object.entries({ observations: this.seat.observation.size, ...others });
    const widths: Record<string, number> = {};
    const bytes = exportOnnx(Object.fromEntries(inputs.map(([name, width]) => [name, [BATCH, width]])), (tensors) => {
      const outputs = compute(tensors.observations, tensors);
      for (const name in outputs) widths[name] = outputs[name].size / BATCH;
      return outputs;
    });
    return { bytes, widths, noiseSize: others.noise };
  }

  /** A player's state is the features of its earlier frames, and then the trunk's memory. */
  private get stateInput(): Actor['widths'] {
    const size = this.historySize + this.trunk.memorySize;
    return size > 0 ? { [STATE]: size } : {};
  }

  private perceive(weights: Tensors, observations: Tensor, state?: Tensor): Perception {
    const { historySize, featureSize, trunk } = this;
    const columns = (rows: Tensor | undefined, first: number, count: number): Tensor[] =>
      count > 0 ? [tf.slice(rows!, [0, first], [-1, count])] : [];
    const features = tf.concat([...columns(state, 0, historySize), this.features.of(observations)], 1);
    const [memory] = columns(state, historySize, trunk.memorySize);
    const after = trunk.apply(weights, normalised(features, this.normaliser.statistics), memory);
    const next = [
      ...columns(features, featureSize - historySize, historySize),
      ...(after.memory ? [after.memory] : []),
    ];
    return {
      inputs: after.inputs,
      recorded: { features, ...(memory && { memory }) },
      carried: state ? { [NEXT_STATE]: tf.concat(next, 1) } : {},
    };
  }

  private bottleneckOf(settings: PolicySettings): Bottleneck | undefined {
    const { latent, convolutions, hidden, activation } = settings;
    if (!latent) return undefined;
    if (convolutions || STATE in this.stateInput) {
      throw new InputError('A policy with a latent has no "frames", "convolutions" or "recurrent".');
    }
    const { body, encoders } = this.features;
    if (!body) throw new InputError('A latent needs features that tell the body from the rest.');
    const { widths } = this.export((all) => ({ body: body.of(tf.slice(all, [0, 0], [-1, body.size])) }));
    const sizes = { inputs: this.featureSize, body: widths.body, decoder: [...hidden, this.head.outputSize], encoders };
    return new Bottleneck({ ...sizes, latent: body.latent ?? DEFAULT_LATENT }, latent, activation);
  }

  private mirror(actions: Tensor, observations: Tensor): Tensor {
    return this.features.mirror?.(actions, observations) ?? actions;
  }
}
