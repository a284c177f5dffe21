import { FIRE_CONTROL, KART_CONTROLS, kartBodies } from '../../../core/bodies/kart-shapes.js';
import type { GroundPoint, Quaternion, Scene, SceneBody, Shape } from '../../../core/scene.js';
import { across, ALONG_X, arc, bay, stands, TEAM_COLOURS, turned } from '../../../core/scenery.js';
import { itemBodies } from './items.js';
import type { HockeyOptions } from './options.js';
import { attackSign, BOARDS, FACE_OFF_Z, PUCK, RINK } from './rink.js';

const CREASES = ['#f3d3d8', '#c3dbf8'];
const RED = '#d64550';
const BLUE = '#3d7dd8';
const GOAL_HEIGHT = 4;
const BOARDS_HEIGHT = 2.2;
const NAME = 'TOUCHLINE';
/** A sign on the ice, for a reader on the -x side. */
const FACE_UP: Quaternion = [-0.5, -0.5, -0.5, 0.5];
const { halfWidth, halfLength, goalHalfWidth, goalDepth } = RINK;

const line = (path: readonly GroundPoint[], colour: string, width = 0.4): Shape => ({
  type: 'marking',
  path,
  width,
  colour,
});

const faceOffCircle = (x: number, z: number): Shape[] => [line(arc(x, z, 9), RED, 0.3), line(arc(x, z, 0.4), RED, 0.8)];

/** A filled circle, or part of one, is a line as wide as its radius. */
const patch = (path: (radius: number) => GroundPoint[], radius: number, colour: string): Shape =>
  line(path(radius / 2), colour, radius);

const centreIce = (): Shape[] => [
  line(across(FACE_OFF_Z, halfWidth), RED, 0.8),
  patch((radius) => arc(0, FACE_OFF_Z, radius), 9, '#d3e5f7'),
  line(arc(0, FACE_OFF_Z, 9), BLUE, 0.3),
  { type: 'sign', text: NAME, height: 2.6, position: [0, 0, FACE_OFF_Z], rotation: FACE_UP, colour: '#6d9fdf' },
];

/** Along the boards on one side, facing the ice. */
const hoardings = (sign: number): Shape[] =>
  [-36, -18, 0, 18, 36].map((z, index) => ({
    type: 'sign',
    text: NAME,
    height: 1.5,
    position: [sign * (halfWidth - 0.05), 0.55 * BOARDS_HEIGHT, z],
    rotation: [0, -sign * Math.SQRT1_2, 0, Math.SQRT1_2],
    colour: index % 2 === 0 ? '#1d3557' : RED,
  }));

/** The goal at +z, from post to post. */
const CAGE = bay(goalHalfWidth, halfLength, halfLength + goalDepth);

/** The end that a team defends, and the boards down one side. */
function half(team: number): Shape[] {
  const sign = -attackSign(team);
  const colour = TEAM_COLOURS[team];
  const boards = { type: 'wall', path: turned(BOARDS, sign) } as const;
  const crease = (radius: number): GroundPoint[] => turned(arc(0, halfLength, radius, 0.5), sign);
  const bar = { type: 'capsule', radius: 0.3, colour, finish: 'gloss' } as const;
  const z = sign * halfLength;
  return [
    line(across(sign * 21, halfWidth), BLUE, 0.8),
    patch(crease, goalHalfWidth, CREASES[team]),
    line(crease(goalHalfWidth), colour, 0.3),
    line(across(z, goalHalfWidth), RED, 0.6),
    ...[-22, 22].flatMap((x) => faceOffCircle(x, sign * 42)),
    { ...boards, height: 0.3, colour: '#f2c230', finish: 'glow' },
    { ...boards, height: BOARDS_HEIGHT - 0.3, position: [0, 0.3, 0], colour: '#edf2f8', finish: 'glow' },
    { ...boards, height: 0.25, position: [0, BOARDS_HEIGHT, 0], colour: '#2f8df5', finish: 'glow' },
    { ...boards, height: 2, position: [0, BOARDS_HEIGHT + 0.25, 0], colour: '#bfe0ff', finish: 'glass' },
    ...hoardings(sign),
    { type: 'wall', path: turned(CAGE, sign), height: GOAL_HEIGHT, colour: '#ffffff', finish: 'net' },
    { type: 'floor', outline: turned(CAGE, sign), position: [0, GOAL_HEIGHT, 0], colour: '#ffffff', finish: 'net' },
    { ...bar, length: 2 * goalHalfWidth, position: [0, GOAL_HEIGHT, z], rotation: ALONG_X },
    ...[-1, 1].map((side): Shape => ({
      ...bar,
      length: GOAL_HEIGHT,
      position: [side * goalHalfWidth, GOAL_HEIGHT / 2, z],
    })),
  ];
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

export function hockeyScene({ players, items }: HockeyOptions): Scene {
  const karts = kartBodies(2, players);
  const ice = [1, -1].flatMap((sign) => turned([...BOARDS, ...CAGE.slice(1, -1)], sign));
  return {
    sky: '#0b1220',
    fixtures: [
      { type: 'box', size: [170, 1, 220], position: [0, -0.6, 0], colour: '#1a2233' },
      { type: 'floor', outline: ice, colour: '#ebf5fd', finish: 'ice' },
      ...centreIce(),
      ...half(0),
      ...half(1),
      ...stands(halfWidth + 5, halfLength + goalDepth + 5, 4, 8),
    ],
    bodies: [...karts, ...PROPS, ...(items ? itemBodies(karts.length) : [])],
    teamColours: TEAM_COLOURS.slice(0, 2),
    teamFrames: [0, 1].map(attackSign),
    camera: { area: [2 * halfWidth, 2 * (halfLength + goalDepth)], focus: karts.length, distance: 30 },
    maps: {
      touch: 'touch',
      shot: 'shot',
      pass: 'completedPass',
      tallies: { touch: 'Touches', completedPass: 'Completed passes', shot: 'Shots' },
    },
    controls: items ? [...KART_CONTROLS, FIRE_CONTROL] : KART_CONTROLS,
  };
}
