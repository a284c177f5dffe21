import { ADAM_DEFAULTS, adamScalars, adamUpdate, type AdamSettings } from './adam.js';
import type { Engine, Program } from './engine.js';
import { freeNow } from './free-now.js';
import { withGradients } from './gradients.js';
import { checkCount, countOf, initialWeights, shapesOf, viewsOf, type ParameterSet } from './parameters.js';
import { mapValues, tf, type Arrays, type Shapes, type Tensors } from './tf.js';

export interface LearnerSpec<Field extends string, Metric extends string> {
  readonly parameters: ParameterSet;
  /** For the initial weights. */
  readonly seed: number;
  /** The shape of each array in a minibatch. */
  readonly batch: Shapes<Field>;
  /** Returns scalars: `loss`, which is minimised, and any others to report. */
  readonly loss: (weights: Tensors, batch: Tensors<Field>) => Tensors<Metric | 'loss'>;
  readonly adam?: AdamSettings;
  /** The parameters whose learning rate a step's `rateScale` scales. By default, none. */
  readonly isRateScaled?: (parameter: string) => boolean;
}

/** All that a learner needs to go on. Each array holds the parameters end to end. */
export interface LearnerState {
  readonly steps: number;
  readonly weights: Float32Array;
  readonly firstMoment: Float32Array;
  readonly secondMoment: Float32Array;
}

/** The scalars that a loss gives, and the gradient's length before it is clipped. */
export type Metrics<Metric extends string = string> = Record<Metric | 'loss' | 'gradientNorm', number>;

/** A loss, its gradient and Adam's update, as one program. */
export async function createLearner<Field extends string, Metric extends string = never>(
  engine: Engine,
  spec: LearnerSpec<Field, Metric>,
): Promise<Learner<Field, Metric>> {
  const { parameters } = spec;
  checkCount(parameters);
  const settings = { ...ADAM_DEFAULTS, ...spec.adam };
  const count = countOf(parameters);
  const shapes = {
    ...within('batch', spec.batch),
    ...within('weight', shapesOf(parameters)),
    ...within('adam', { weights: [count], firstMoment: [count], secondMoment: [count], scalars: [3] }),
  };
  const program = await engine.compile(shapes, (inputs) => update(spec, settings, inputs));
  const learner = new Learner<Field, Metric>(program, parameters, settings);
  learner.weights = initialWeights(parameters, spec.seed);
  return learner;
}

/**
 * Minimises a loss by gradient descent. `createLearner` makes one. A parameter that the loss does not use has a
 * gradient of zero.
 */
export class Learner<Field extends string = string, Metric extends string = string> {
  private current: LearnerState;
  /** Whether a caller may be holding any of the current arrays. */
  private lent = false;

  constructor(
    private readonly program: Program,
    private readonly parameters: ParameterSet,
    private readonly settings: Required<AdamSettings>,
  ) {
    const zeros = (): Float32Array => new Float32Array(countOf(parameters));
    this.current = { steps: 0, weights: zeros(), firstMoment: zeros(), secondMoment: zeros() };
  }

  /** A step replaces the state and never writes into it, so holding on to one is a snapshot. */
  get state(): LearnerState {
    this.lent = true;
    return this.current;
  }

  set state({ steps, weights, firstMoment, secondMoment }: LearnerState) {
    for (const vector of [weights, firstMoment, secondMoment])
      checkLength('The state', vector, countOf(this.parameters));
    this.current = { steps, weights, firstMoment, secondMoment };
    this.lent = true;
  }

  /** Views of the state's weights, by name. Setting some of them leaves the others and the optimiser as they are. */
  get weights(): Arrays {
    return viewsOf(this.parameters, this.state.weights);
  }

  set weights(some: Arrays) {
    this.current = { ...this.current, weights: overwritten(this.parameters, this.current.weights, some) };
  }

  get steps(): number {
    return this.current.steps;
  }

  /** As `weights`, but valid only until the next step, which can then reuse their memory. */
  glimpse(): Arrays {
    return viewsOf(this.parameters, this.current.weights);
  }

  /** One update. If its `loss` or `gradientNorm` is not finite, the state stays as it was. */
  async step(batch: Arrays<Field>, learningRate: number, rateScale = 1): Promise<Metrics<Metric>> {
    const { steps, ...before } = this.current;
    const outputs = await this.program.run({
      ...within('batch', batch),
      ...within('weight', this.glimpse()),
      ...within('adam', { ...before, scalars: adamScalars(this.settings, steps + 1, learningRate, rateScale) }),
    });
    const metrics = mapValues(takeFrom('metric', outputs), ([value]) => value);
    if (Number.isFinite(metrics.loss + metrics.gradientNorm)) {
      if (!this.lent) freeNow(Object.values(before));
      const { weights, firstMoment, secondMoment } = outputs;
      this.current = { steps: steps + 1, weights, firstMoment, secondMoment };
      this.lent = false;
    }
    return metrics as Metrics<Metric>;
  }

  dispose(): Promise<void> {
    return this.program.dispose();
  }
}

function update(spec: LearnerSpec<string, never>, settings: Required<AdamSettings>, inputs: Tensors): Tensors {
  const weights = takeFrom('weight', inputs);
  const { outputs, gradients } = withGradients(weights, () => spec.loss(weights, takeFrom('batch', inputs)));
  for (const [name, { size, shape }] of Object.entries(outputs)) {
    if (size !== 1) throw new Error(`A loss returns scalars, but its "${name}" is [${shape}].`);
  }
  const gradient = tf.concat(Object.values(gradients).map((part) => tf.reshape(part, [-1])));
  const parts = Object.entries(gradients).map(([name, { shape }]) => ({ shape, isScaled: spec.isRateScaled?.(name) }));
  const { gradientNorm, ...after } = adamUpdate(settings, parts, gradient, takeFrom('adam', inputs));
  return { ...after, ...within('metric', { ...outputs, gradientNorm }) };
}

/** A program's inputs and outputs are one flat record, so each group's names take a prefix. */
function within<Value>(group: string, record: Readonly<Record<string, Value>>): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [`${group}:${name}`, value]));
}

function takeFrom<Value, Name extends string = string>(
  group: string,
  record: Readonly<Record<string, Value>>,
): Record<Name, Value> {
  const members = Object.entries(record).filter(([name]) => name.startsWith(`${group}:`));
  return Object.fromEntries(members.map(([name, value]) => [name.slice(group.length + 1), value])) as Record<
    Name,
    Value
  >;
}

function overwritten(parameters: ParameterSet, flat: Float32Array, some: Arrays): Float32Array {
  const copy = flat.slice();
  const views = viewsOf(parameters, copy);
  for (const [name, values] of Object.entries(some)) {
    checkLength(`The parameter "${name}"`, values, views[name]?.length ?? 0);
    views[name].set(values);
  }
  return copy;
}

function checkLength(what: string, { length }: Float32Array, expected: number): void {
  if (length !== expected) throw new Error(`${what} has ${length} numbers, where this learner has ${expected}.`);
}
