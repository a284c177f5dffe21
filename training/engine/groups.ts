// An optimiser's state, as vectors that each serve a group of parameters. Small parameters share a vector, which saves
// operations. A large one has its own, which saves copying it and keeps the optimiser's passes over it in the cache.
import { countOf, viewsOf, type ParameterSet } from './parameters.js';
import { mapValues, sizeOf, tf, type Arrays, type Shapes, type Tensor, type Tensors, type TensorShape } from './tf.js';

const MAX_SHARED_NUMBERS = 2 ** 15;

/** What each way of stepping keeps. */
const VECTORS = {
  adam: ['weights', 'firstMoment', 'secondMoment'],
  muon: ['weights', 'firstMoment'],
  frozen: ['weights'],
} as const;

export type Vector = (typeof VECTORS.adam)[number];

/** How a parameter steps. */
export interface Treatment {
  readonly rule: keyof typeof VECTORS;
  readonly isRateScaled: boolean;
}

export class Group {
  /** That of each vector. */
  readonly shape: TensorShape;
  readonly vectors: readonly Vector[];

  constructor(
    private readonly index: number,
    readonly treatment: Treatment,
    readonly parameters: ParameterSet,
  ) {
    const members = Object.values(parameters);
    this.shape = members.length === 1 ? members[0].shape : [countOf(parameters)];
    this.vectors = VECTORS[treatment.rule];
  }

  /** What one of its vectors is called in the state. */
  nameOf(vector: Vector): string {
    return `${vector}:${this.index}`;
  }

  split(vector: Tensor): Tensors {
    const names = Object.keys(this.parameters);
    const sizes = Object.values(this.parameters).map(({ shape }) => sizeOf(shape));
    const parts = names.length === 1 ? [vector] : tf.split(vector, sizes);
    return mapValues(this.parameters, ({ shape }, name) => tf.reshape(parts[names.indexOf(name)], [...shape]));
  }

  join(byName: Tensors): Tensor {
    const parts = Object.keys(this.parameters).map((name) => byName[name]);
    return parts.length === 1 ? parts[0] : tf.concat(parts.map((part) => tf.reshape(part, [-1])));
  }
}

export function groupsOf(parameters: ParameterSet, treatmentOf: (name: string) => Treatment): Group[] {
  const sets: { treatment: Treatment; members: ParameterSet }[] = [];
  for (const [name, parameter] of Object.entries(parameters)) {
    const treatment = treatmentOf(name);
    const hasRoom = ({ treatment: { rule, isRateScaled }, members }: (typeof sets)[number]): boolean =>
      rule === treatment.rule &&
      isRateScaled === treatment.isRateScaled &&
      countOf(members) + sizeOf(parameter.shape) <= MAX_SHARED_NUMBERS;
    // Muon works on one whole matrix.
    const shared = treatment.rule === 'muon' ? undefined : sets.find(hasRoom);
    if (shared) shared.members = { ...shared.members, [name]: parameter };
    else sets.push({ treatment, members: { [name]: parameter } });
  }
  return sets.map(({ treatment, members }, index) => new Group(index, treatment, members));
}

export const stateShapesOf = (groups: readonly Group[]): Shapes =>
  Object.fromEntries(groups.flatMap((group) => group.vectors.map((vector) => [group.nameOf(vector), group.shape])));

/** Views of one kind of vector, by parameter. Those that do not keep it are left out. */
export const viewsIn = (groups: readonly Group[], state: Arrays, vector: Vector): Arrays =>
  Object.assign(
    {},
    ...groups
      .filter(({ vectors }) => vectors.includes(vector))
      .map((group) => viewsOf(group.parameters, state[group.nameOf(vector)])),
  );
