// What a circuit's surroundings look like. None of it is solid, so a race is the same in any scenery.
import { deriveSeed, length2, Random } from '../../../core/math/index.js';
import type { Shape } from '../../../core/scene.js';
import type { Circuit } from './circuit/circuit.js';

/** The shapes of one thing that stands beside the course, at a height of 0. `size` runs from 0 to 1. */
type Prop = (x: number, z: number, size: number, colour: string) => Shape[];

export interface Scenery {
  readonly colours: Readonly<Record<'sky' | 'ground' | 'road' | 'line' | 'verge' | 'barrier' | 'bank', string>>;
  /** Each prop is one of these, drawn at random. */
  readonly props: readonly (readonly [prop: Prop, colour: string])[];
}

/** In metres: the mean gap along the course, how far beyond a barrier a prop's middle may be, and its greatest reach. */
const PROPS = { gap: 25, furthest: 40, radius: 8 };
/** A prop is checked against the course at every so many nodes. */
const CHECKED_EVERY = 4;
/** These keep the scenery's random numbers apart from the circuit's. */
const STREAM = { colours: 0x7363, props: 0x7072 };

const tree: Prop = (x, z, size, colour) => [
  { type: 'cylinder', radius: 0.4, length: 10, position: [x, 0, z], colour: '#5b4330' },
  { type: 'sphere', radius: 2.5 + 2 * size, position: [x, 5 + 2 * size, z], colour },
];
const boulder: Prop = (x, z, size, colour) => [{ type: 'sphere', radius: 2 + 4 * size, position: [x, 0, z], colour }];
const cactus: Prop = (x, z, size, colour) => [
  { type: 'capsule', radius: 0.6, length: 8 + 6 * size, position: [x, 0, z], colour },
  { type: 'capsule', radius: 0.4, length: 1.5, position: [x + 0.9, 3 + size, z], colour },
];
const tower: Prop = (x, z, size, colour) => [
  { type: 'box', size: [11, 20 + 60 * size, 11], position: [x, 0, z], colour },
];

// prettier-ignore
const SCENERIES = {
  parkland: {
    colours: { sky: '#a9cdee', ground: '#3f7a3d', road: '#41454d', line: '#f2f4f7', verge: '#4f9447', barrier: '#d5dae2', bank: '#77806f' },
    props: [],
  },
  desert: {
    colours: { sky: '#f3d9b1', ground: '#d2a465', road: '#6b5d52', line: '#f7e27a', verge: '#e0bd84', barrier: '#a4492d', bank: '#9a7448' },
    props: [[cactus, '#4c7a3f']],
  },
  snow: {
    colours: { sky: '#c9d3de', ground: '#e6ecf3', road: '#59616d', line: '#f2f4f7', verge: '#f4f7fb', barrier: '#2d5f9e', bank: '#b4c0cf' },
    props: [[tree, '#23483a'], [boulder, '#f4f7fb']],
  },
  city: {
    colours: { sky: '#39406b', ground: '#55585f', road: '#2b2d33', line: '#f2f4f7', verge: '#85878c', barrier: '#e3b93c', bank: '#6a6c72' },
    props: [[tower, '#8a93a6'], [tower, '#a67c68'], [tower, '#3c4658']],
  },
} as const satisfies Record<string, Scenery>;

type SceneryName = keyof typeof SCENERIES | 'random';

export const SCENERY_NAMES = [...Object.keys(SCENERIES), 'random'] as SceneryName[];

export const sceneryOf = (seed: number, name: SceneryName = 'parkland'): Scenery =>
  name === 'random' ? generateScenery(new Random(deriveSeed(seed, STREAM.colours))) : SCENERIES[name];

/** The road is a dark grey of some tint, with pale lines. All else has any colour. */
function generateScenery(random: Random): Scenery {
  const colour = (darkest: number, palest: number, tint: number): string => {
    const grey = random.between(darkest, palest);
    const channel = (): number => Math.round(255 * Math.min(1, grey * (1 + random.between(-tint, tint))));
    return `#${[channel(), channel(), channel()].map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
  };
  const any = (): string => colour(0.15, 0.95, random.between(0, 0.7));
  const [road, line, verge] = [
    colour(0.12, 0.42, 0.15),
    colour(0.7, 1, 0.3),
    colour(0.3, 0.95, random.between(0, 0.7)),
  ];
  return {
    colours: { sky: any(), ground: any(), road, line, verge, barrier: any(), bank: any() },
    props: [tree, tree, boulder].map((prop) => [prop, any()]),
  };
}

/** In order along the lap, on either side, and clear of every stretch of the course. */
export function propsOf({ props }: Scenery, circuit: Circuit, seed: number): Shape[] {
  if (props.length === 0) return [];
  const random = new Random(deriveSeed(seed, STREAM.props));
  const shapes: Shape[] = [];
  for (let station = 0; station < circuit.length; station += random.between(0, 2 * PROPS.gap)) {
    const node = Math.floor(station / circuit.spacing) % circuit.x.length;
    const out = (random.below(2) ? 1 : -1) * (reachAt(circuit, node) + random.between(PROPS.radius, PROPS.furthest));
    const [x, z] = [circuit.x[node] + out * circuit.forwardZ[node], circuit.z[node] - out * circuit.forwardX[node]];
    const [prop, colour] = props[random.below(props.length)];
    if (isClear(circuit, x, z)) shapes.push(...prop(x, z, random.next(), colour));
  }
  return shapes;
}

const reachAt = ({ leftBarrier, rightBarrier }: Circuit, node: number): number =>
  Math.max(leftBarrier[node], rightBarrier[node]);

function isClear(circuit: Circuit, x: number, z: number): boolean {
  for (let node = 0; node < circuit.x.length; node += CHECKED_EVERY) {
    if (length2(circuit.x[node] - x, circuit.z[node] - z) < reachAt(circuit, node) + PROPS.radius) return false;
  }
  return true;
}
