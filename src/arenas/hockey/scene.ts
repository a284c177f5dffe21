import { KART_CONTROLS, kartShapes } from '../bodies/kart-shapes.js';
import { cos, sin } from '../math/trig.js';
import type { GroundPoint, Scene, SceneBody, Shape } from '../scene.js';
import { attackSign, BOARDS, FACE_OFF_Z, PUCK, RINK } from './rink.js';

const TEAM_COLOURS = ['#e5383b', '#2f7bf5'];
const RED = '#d64550';
const BLUE = '#3d7dd8';
const GOAL_HEIGHT = 4;
const TIERS = 6;
const { halfWidth, halfLength, goalHalfWidth, goalDepth } = RINK;

const turned = (path: readonly GroundPoint[], sign: number): GroundPoint[] =>
  path.map(([x, z]) => [sign * x, sign * z]);

function arc(x: number, z: number, radius: number, turns = 1): GroundPoint[] {
  const segments = 48;
  return Array.from({ length: segments + 1 }, (_, index) => {
    const angle = (2 * Math.PI * turns * index) / segments;
    return [x + radius * cos(angle), z - radius * sin(angle)];
  });
}

const line = (path: readonly GroundPoint[], colour: string, width = 0.4): Shape => ({
  type: 'marking',
  path,
  width,
  colour,
});

const across = (z: number, half: number): GroundPoint[] => [
  [-half, z],
  [half, z],
];

const faceOffCircle = (x: number, z: number, colour: string): Shape[] => [
  line(arc(x, z, 9), colour),
  line(arc(x, z, 0.4), colour, 0.8),
];

/** The goal at +z, from post to post. */
const CAGE: readonly GroundPoint[] = [
  [goalHalfWidth, halfLength],
  [goalHalfWidth, halfLength + goalDepth],
  [-goalHalfWidth, halfLength + goalDepth],
  [-goalHalfWidth, halfLength],
];

/** The end that a team defends, and the boards down one side. */
function half(team: number): Shape[] {
  const sign = -attackSign(team);
  const colour = TEAM_COLOURS[team];
  const boards = turned(BOARDS, sign);
  const bar = { type: 'capsule', radius: 0.3, colour, finish: 'gloss' } as const;
  const z = sign * halfLength;
  return [
    line(across(sign * 21, halfWidth), BLUE, 1),
    line(across(z, goalHalfWidth), RED, 0.6),
    line(turned(arc(0, halfLength, goalHalfWidth, 0.5), sign), colour),
    ...[-22, 22].flatMap((x) => faceOffCircle(x, sign * 42, RED)),
    { type: 'wall', path: boards, height: 0.35, colour: '#f2c230' },
    { type: 'wall', path: boards, height: 1.25, position: [0, 0.35, 0], colour: '#f5f7fa' },
    { type: 'wall', path: boards, height: 0.2, position: [0, 1.6, 0], colour: BLUE, finish: 'gloss' },
    { type: 'wall', path: boards, height: 2.4, position: [0, 1.8, 0], colour: '#bfe0ff', finish: 'glass' },
    { type: 'wall', path: turned(CAGE, sign), height: GOAL_HEIGHT, colour: '#ffffff', finish: 'net' },
    { type: 'floor', outline: turned(CAGE, sign), position: [0, GOAL_HEIGHT, 0], colour: '#ffffff', finish: 'net' },
    { ...bar, length: 2 * goalHalfWidth, position: [0, GOAL_HEIGHT, z], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] },
    ...[-1, 1].map((side): Shape => ({
      ...bar,
      length: GOAL_HEIGHT,
      position: [side * goalHalfWidth, GOAL_HEIGHT / 2, z],
    })),
  ];
}

function stands(): Shape[] {
  const depth = 4;
  const crowd = { type: 'box', colour: '#273048', finish: 'crowd' } as const;
  return Array.from({ length: TIERS }, (_, tier) => tier).flatMap((tier) => {
    const height = 2.2 * (tier + 1);
    const x = halfWidth + 7 + tier * depth;
    const z = halfLength + goalDepth + 7 + tier * depth;
    return [-1, 1].flatMap((sign): Shape[] => [
      { ...crowd, size: [depth, height, 2 * z - depth], position: [sign * x, height / 2, 0] },
      { ...crowd, size: [2 * x + depth, height, depth], position: [0, height / 2, sign * z] },
    ]);
  });
}

const disc = { type: 'cylinder', position: [0, PUCK.height / 2, 0] } as const;
const PROPS: readonly SceneBody[] = [
  {
    name: 'puck',
    shapes: [
      { ...disc, radius: PUCK.radius, length: PUCK.height, colour: '#14161b', finish: 'gloss' },
      { ...disc, radius: PUCK.radius + 0.01, length: 0.14, colour: '#ffb020', finish: 'glow' },
    ],
  },
  {
    name: 'nitro can',
    shapes: [{ type: 'capsule', radius: 0.45, length: 0.9, position: [0, 1, 0], colour: '#22d3ee', finish: 'glow' }],
  },
];

export function hockeyScene(perSide: number): Scene {
  const karts = Array.from({ length: 2 * perSide }, (_, player) => ({
    name: `kart ${player}`,
    player,
    shapes: kartShapes(TEAM_COLOURS[Math.floor(player / perSide)]),
  }));
  const ice = [1, -1].flatMap((sign) => turned([...BOARDS, ...CAGE.slice(1, -1)], sign));
  return {
    sky: '#0b1220',
    fixtures: [
      { type: 'box', size: [160, 1, 210], position: [0, -0.6, 0], colour: '#1a2233' },
      { type: 'floor', outline: ice, colour: '#e6f1fa', finish: 'ice' },
      line(across(FACE_OFF_Z, halfWidth), RED, 1),
      ...faceOffCircle(0, FACE_OFF_Z, BLUE),
      ...half(0),
      ...half(1),
      ...stands(),
    ],
    bodies: [...karts, ...PROPS],
    teamColours: TEAM_COLOURS,
    camera: { area: [2 * halfWidth, 2 * (halfLength + goalDepth)], focus: karts.length, distance: 30 },
    controls: KART_CONTROLS,
  };
}
