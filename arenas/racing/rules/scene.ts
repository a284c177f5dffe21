import type { Setup } from '../../../core/arena.js';
import { drivingControls } from '../../../core/controls.js';
import { atan2, cos, sin } from '../../../core/math/index.js';
import type { Scene, Shape, Vector3 } from '../../../core/scene.js';
import { TEAM_COLOURS } from '../../../core/scenery.js';
import { carShapes } from './car-shapes.js';
import { circuitOf } from './circuit/catalogue.js';
import type { Circuit } from './circuit/circuit.js';
import { trackOf, type RacingOptions } from './options.js';
import { propsOf, sceneryOf, type Scenery } from './scenery.js';

const WHITE = '#f2f4f7';
const GROUND_Y = -0.4;
const BARRIER_HEIGHT = 1;
/** In metres, outside the edge: a painted line, and in marked zones a kerb. */
const EDGING = { line: 0.25, kerb: 1.1, kerbRise: 0.04 };
/** Nodes from one rung of a ribbon to the next. */
const STRIDE = { zone: 2, bend: 4, straight: 10 };
const STRAIGHT_RADIUS = 600;
const GANTRY_HEIGHT = 7;

/** Where a line along the circuit is at a node. */
type Rail = (node: number) => Vector3;

/** `out` is metres to the left of the centre line, and `up` is metres above it. */
const rail =
  ({ x, y, z, forwardX, forwardZ }: Circuit, out: (node: number) => number, up = 0): Rail =>
  (node) => [x[node] + out(node) * forwardZ[node], y[node] + up, z[node] - out(node) * forwardX[node]];

const band = (nodes: readonly number[], left: Rail, right: Rail, colour: string): Shape => ({
  type: 'ribbon',
  left: nodes.map(left),
  right: nodes.map(right),
  colour,
});

/** Once round and back to the start, closer together where the course bends. */
function rungsOf({ curvature, zones }: Circuit): number[] {
  const nodes = [];
  for (let node = 0; node < zones.length;) {
    nodes.push(node);
    const isStraight = Math.abs(curvature[node]) * STRAIGHT_RADIUS < 1;
    node += zones[node] ? STRIDE.zone : isStraight ? STRIDE.straight : STRIDE.bend;
  }
  return [...nodes, 0];
}

/** From the edge outwards. `side` is 1 for the left and -1 for the right. */
function verge(circuit: Circuit, nodes: readonly number[], side: number, { colours }: Scenery): Shape[] {
  const [width, barrier] = side > 0 ? [circuit.left, circuit.leftBarrier] : [circuit.right, circuit.rightBarrier];
  const beyondEdge = (metres: number, up = 0): Rail => rail(circuit, (node) => side * (width[node] + metres), up);
  const atBarrier = (up: number): Rail => rail(circuit, (node) => side * barrier[node], up);
  const outwards = (along: readonly number[], inner: Rail, outer: Rail, colour: string): Shape =>
    side > 0 ? band(along, outer, inner, colour) : band(along, inner, outer, colour);
  // A bank comes down to the ground, except where another stretch passes underneath.
  const foot: Rail = (node) => atBarrier(circuit.overpass[node] ? -1 : GROUND_Y - circuit.y[node])(node);
  const kerb = [beyondEdge(0, EDGING.kerbRise), beyondEdge(EDGING.kerb, EDGING.kerbRise)] as const;
  return [
    outwards(nodes, beyondEdge(0), beyondEdge(EDGING.line), colours.line),
    outwards(nodes, beyondEdge(EDGING.line), atBarrier(0), colours.verge),
    outwards(nodes, atBarrier(0), atBarrier(BARRIER_HEIGHT), colours.barrier),
    outwards(nodes, atBarrier(0), foot, colours.bank),
    ...nodes
      .slice(0, -1)
      .flatMap((node, rung) =>
        circuit.zones[node] ? outwards([node, nodes[rung + 1]], ...kerb, rung % 2 === 0 ? '#d62f35' : WHITE) : [],
      ),
  ];
}

function startLine(circuit: Circuit): Shape[] {
  const { left, right, leftBarrier, rightBarrier, forwardX, forwardZ } = circuit;
  const at = (out: number, up: number): Vector3 => rail(circuit, () => out, up)(0);
  // Half a turn from the course, so that it faces the grid.
  const facing = atan2(-forwardX[0], -forwardZ[0]) / 2;
  const turned = { rotation: [0, sin(facing), 0, cos(facing)] } as const;
  const steel = { ...turned, type: 'box', colour: '#1d2636' } as const;
  const middle = (leftBarrier[0] - rightBarrier[0]) / 2;
  const [x, y, z] = at(middle, GANTRY_HEIGHT);
  return [
    { ...steel, size: [left[0] + right[0], 0.06, 0.8], position: at((left[0] - right[0]) / 2, 0), colour: WHITE },
    { ...steel, size: [leftBarrier[0] + rightBarrier[0], 1.8, 0.6], position: [x, y, z] },
    ...[leftBarrier[0], -rightBarrier[0]].map((out): Shape => ({
      ...steel,
      size: [0.6, GANTRY_HEIGHT, 0.6],
      position: at(out, GANTRY_HEIGHT / 2),
    })),
    {
      ...turned,
      type: 'sign',
      text: 'TOUCHLINE',
      height: 1.3,
      position: [x - forwardX[0] / 2, y, z - forwardZ[0] / 2],
      colour: WHITE,
    },
  ];
}

export function racingScene(setup: Setup<RacingOptions>): Scene {
  const { teams, players } = setup.options;
  const circuit = circuitOf(trackOf(setup));
  const scenery = sceneryOf(setup.seed, setup.options.scenery);
  const { sky, road, ground: colour } = scenery.colours;
  const nodes = rungsOf(circuit);
  const area = [2 * Math.max(...circuit.x), 2 * Math.max(...circuit.z)] as const;
  const ground = 8 * Math.max(...area);
  const edges = [rail(circuit, (node) => circuit.left[node]), rail(circuit, (node) => -circuit.right[node])] as const;
  return {
    sky,
    fixtures: [
      { type: 'box', size: [ground, 1, ground], position: [0, GROUND_Y - 0.5, 0], colour, finish: 'grass' },
      band(nodes, ...edges, road),
      ...[1, -1].flatMap((side) => verge(circuit, nodes, side, scenery)),
      ...startLine(circuit),
      ...propsOf(scenery, circuit, setup.seed),
    ],
    bodies: Array.from({ length: teams * players }, (_, player) => ({
      name: `car ${player}`,
      player,
      shapes: carShapes(TEAM_COLOURS[Math.floor(player / players)]),
    })),
    teamColours: TEAM_COLOURS.slice(0, teams),
    camera: { area, focus: 0, distance: 40 },
    controls: drivingControls({ field: 'acceleration', value: -1 }),
  };
}
