import { ADAM_DEFAULTS, adamScalars, adamUpdate, type AdamSettings } from './adam.js';
import type { Engine } from './engine.js';
import { withGradients } from './gradients.js';
import { groupsOf, stateShapesOf, viewsIn, type Group, type Treatment, type Vector } from './groups.js';
import { isSound, nextOf, type Fill, type Loop } from './loop.js';
import { checkCount, countOf, initialWeights, viewsOf, type ParameterSet } from './parameters.js';
import { mapValues, sizeOf, tf, type Arrays, type Shapes, type Tensors } from './tf.js';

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
  /** The parameters that no step changes. By default, none. */
  readonly isFrozen?: (parameter: string) => boolean;
  /** For a learner that shares the cores with other work: a limit below the engine's own `threads`. */
  readonly maxThreads?: number;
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

type Spec = LearnerSpec<string, never> & { readonly adam: Required<AdamSettings> };

const VECTORS = ['weights', 'firstMoment', 'secondMoment'] as const;
const SCALARS = 'adam:scalars';
const inputFor = (field: string): string => `batch:${field}`;

/** A loss, its gradient and Adam's update, as one program. */
export async function createLearner<Field extends string, Metric extends string = never>(
  engine: Engine,
  given: LearnerSpec<Field, Metric>,
): Promise<Learner<Field, Metric>> {
  const spec: Spec = { ...given, adam: { ...ADAM_DEFAULTS, ...given.adam } };
  const { parameters, maxThreads } = spec;
  checkCount(parameters);
  const groups = groupsOf(parameters, (name) => treatmentOf(spec, name));
  const batch = Object.entries(spec.batch).map(([field, shape]) => [inputFor(field), shape]);
  let metricNames: string[];
  const loop = await engine.compileLoop({
    state: stateShapesOf(groups),
    inputs: { ...Object.fromEntries(batch), [SCALARS]: [3] },
    maxThreads,
    compute(inputs) {
      const { next, metrics } = update(spec, groups, inputs);
      metricNames = Object.keys(metrics);
      return { ...next, report: tf.stack([tf.add(metrics.loss, metrics.gradientNorm), ...Object.values(metrics)]) };
    },
  });
  const metricsOf = (report: Float32Array): Metrics =>
    Object.fromEntries(metricNames.map((name, index) => [name, report[1 + index]]));
  return new Learner(spec, groups, loop, metricsOf);
}

/**
 * Minimises a loss by gradient descent. `createLearner` makes one. A parameter that the loss does not use has a
 * gradient of zero.
 */
export class Learner<Field extends string = string, Metric extends string = string> {
  private taken = 0;
  private snapshot?: LearnerState;

  constructor(
    private readonly spec: Spec,
    private readonly groups: readonly Group[],
    private readonly loop: Loop,
    private readonly metricsOf: (report: Float32Array) => Metrics,
  ) {
    this.load(0, { weights: initialWeights(spec.parameters, spec.seed), firstMoment: {}, secondMoment: {} });
  }

  /** A snapshot, which later steps leave as it is. Assign one to resume. */
  get state(): LearnerState {
    const { parameters } = this.spec;
    const flat = (vector: Vector): Float32Array => {
      const all = new Float32Array(countOf(parameters));
      copyInto(viewsOf(parameters, all), this.views(vector));
      return all;
    };
    return (this.snapshot ??= { steps: this.taken, ...eachVector(flat) });
  }

  set state(state: LearnerState) {
    const { parameters } = this.spec;
    for (const vector of VECTORS) checkLength('The state', state[vector], countOf(parameters));
    this.load(
      state.steps,
      eachVector((vector) => viewsOf(parameters, state[vector])),
    );
  }

  /** Views of the state's weights, by name. Setting some of them leaves the others and the optimiser as they are. */
  get weights(): Arrays {
    return viewsOf(this.spec.parameters, this.state.weights);
  }

  set weights(some: Arrays) {
    const now = eachVector((vector) => this.views(vector));
    for (const [name, values] of Object.entries(some))
      checkLength(`The parameter "${name}"`, values, now.weights[name]?.length ?? 0);
    this.load(this.taken, { ...now, weights: { ...now.weights, ...some } });
  }

  /** How many steps it has taken. */
  get steps(): number {
    return this.taken;
  }

  /** As `weights`, but without a copy, and so valid only until the next step. */
  glimpse(): Arrays {
    return this.views('weights');
  }

  /** One update. If its `loss` or `gradientNorm` is not finite, the state stays as it was. */
  async step(batch: Arrays<Field>, learningRate: number, rateScale = 1): Promise<Metrics<Metric>> {
    for (const [field, shape] of Object.entries(this.spec.batch))
      checkLength(`The batch's "${field}"`, batch[field as Field] ?? [], sizeOf(shape));
    const [metrics] = await this.stepMany(1, (into) => copyInto(into, batch), learningRate, rateScale);
    return metrics;
  }

  /**
   * The same as `count` calls of `step`, and faster, since the weights and moments stay inside the engine meanwhile.
   * `fill` writes every array of each minibatch, perhaps some steps ahead. A step that is not finite is the last.
   */
  async stepMany(count: number, fill: Fill<Field>, learningRate: number, rateScale = 1): Promise<Metrics<Metric>[]> {
    const { batch, adam } = this.spec;
    const reports = await this.loop.run(count, (inputs, step) => {
      fill(
        mapValues(batch as Shapes<Field>, (_, field) => inputs[inputFor(field)]),
        step,
      );
      inputs[SCALARS].set(adamScalars(adam, this.taken + step + 1, learningRate, rateScale));
    });
    const sound = reports.filter(isSound).length;
    if (sound > 0) [this.taken, this.snapshot] = [this.taken + sound, undefined];
    return reports.map(this.metricsOf);
  }

  dispose(): Promise<void> {
    return this.loop.dispose();
  }

  private views(vector: Vector): Arrays {
    return viewsIn(this.groups, this.loop.read(), vector);
  }

  private load(steps: number, byName: Record<Vector, Arrays>): void {
    const state = mapValues(stateShapesOf(this.groups), (shape) => new Float32Array(sizeOf(shape)));
    for (const vector of VECTORS) copyInto(viewsIn(this.groups, state, vector), byName[vector]);
    this.loop.write(state);
    [this.taken, this.snapshot] = [steps, undefined];
  }
}

function treatmentOf({ parameters, adam, isFrozen, isRateScaled }: Spec, name: string): Treatment {
  const isMatrix = parameters[name].shape.filter((length) => length > 1).length > 1;
  const rule = isFrozen?.(name) ? 'frozen' : adam.muon && isMatrix ? 'muon' : 'adam';
  return { rule, isRateScaled: isRateScaled?.(name) ?? false };
}

function update(spec: Spec, groups: readonly Group[], inputs: Tensors): { next: Tensors; metrics: Tensors } {
  const weightsOf = (some: readonly Group[]): Tensors =>
    Object.assign({}, ...some.map((group) => group.split(inputs[group.nameOf('weights')])));
  const learning = groups.filter(({ treatment }) => treatment.rule !== 'frozen');
  const frozen = groups.filter((group) => !learning.includes(group));
  const learned = weightsOf(learning);
  const all = { ...learned, ...weightsOf(frozen) };
  const batch = mapValues(spec.batch, (_, field) => inputs[inputFor(field)]);
  const weights = mapValues(spec.parameters, (_, name) => all[name]);
  const { outputs, gradients } = withGradients(learned, () => spec.loss(weights, batch));
  const scalars = mapValues<string, tf.Tensor, tf.Tensor>(outputs, (output, name) => {
    if (output.size !== 1) throw new Error(`A loss returns scalars, but its "${name}" is [${output.shape}].`);
    return tf.cast(tf.reshape(output, []), 'float32');
  });

  const joined = learning.map((group) => group.join(gradients));
  const { gradientNorm, stepOf } = adamUpdate(spec.adam, joined, inputs[SCALARS]);
  const next = groups.flatMap((group) => {
    const before = eachVector((vector) => inputs[group.nameOf(vector)]);
    const after = frozen.includes(group) ? before : stepOf(group.treatment, joined[learning.indexOf(group)], before);
    return group.vectors.map((vector) => [nextOf(group.nameOf(vector)), after[vector]]);
  });
  return { next: Object.fromEntries(next), metrics: { ...scalars, gradientNorm } };
}

const eachVector = <Value>(valueOf: (vector: Vector) => Value): Record<Vector, Value> =>
  Object.fromEntries(VECTORS.map((vector) => [vector, valueOf(vector)])) as Record<Vector, Value>;

/** Copies the arrays that both have. */
function copyInto(targets: Arrays, sources: Arrays): void {
  for (const name in targets) if (name in sources) targets[name].set(sources[name]);
}

function checkLength(what: string, { length }: ArrayLike<number>, expected: number): void {
  if (length !== expected) throw new Error(`${what} has ${length} numbers, where this learner has ${expected}.`);
}
