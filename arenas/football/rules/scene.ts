import { humanoidBodies, type Kit } from '../../../core/bodies/humanoid/appearance.js';
import { Vec3 } from '../../../core/math/index.js';
import type { GroundPoint, Scene, SceneBody, Shape } from '../../../core/scene.js';
import { across, arc, bay, capsuleShape, stands, TEAM_COLOURS, turned } from '../../../core/scenery.js';
import { BALL_RADIUS } from './ball.js';
import { attackSign, goalFrame, penaltyAreaOf, RUN_OFF, type Pitch } from './pitch.js';

const [RED, BLUE] = TEAM_COLOURS;
const WHITE = '#f5f7fa';
const KITS: readonly Omit<Kit, 'skin'>[] = [
  { shirt: RED, shorts: WHITE, socks: RED, boots: '#16181d' },
  { shirt: BLUE, shorts: '#14213d', socks: BLUE, boots: '#ffd60a' },
];
const SKINS = ['#d9a066', '#8d5a3b', '#f0c29b'];
const GRASS = { light: '#3f9b45', dark: '#358a3c', beyond: '#2c7534' };
const STRIPES = 12;
const NET_DEPTH = 1.2;
/** The ground of up to three a side. Each player more adds a tier to the stands and a metre to the camera's distance. */
const SMALL_GROUND = { side: 3, tiers: 6, cameraDistance: 10 };

const line = (path: readonly GroundPoint[], width = 0.1): Shape => ({ type: 'marking', path, width, colour: WHITE });

const grass = (outline: GroundPoint[], colour: string): Shape => ({ type: 'floor', outline, colour, finish: 'grass' });

function stripes({ halfWidth, halfLength }: Pitch): Shape[] {
  const edge = (stripe: number): number => halfLength * ((2 * stripe) / STRIPES - 1);
  return Array.from({ length: STRIPES }, (_, stripe) =>
    grass(bay(halfWidth, edge(stripe), edge(stripe + 1)), stripe % 2 === 0 ? GRASS.light : GRASS.dark),
  );
}

/** The half that a team defends. */
function half(pitch: Pitch, team: number, hasGoalArea: boolean): Shape[] {
  const { halfWidth, halfLength, goal } = pitch;
  const sign = -attackSign(team);
  const lines = bay(halfWidth, 0, halfLength);
  const fence = bay(halfWidth + RUN_OFF, 0, halfLength + RUN_OFF);
  const net = turned(bay(goal.halfWidth, halfLength, halfLength + NET_DEPTH), sign);
  const { halfWidth: boxHalfWidth, depth: boxDepth } = penaltyAreaOf(pitch);
  return [
    grass(turned([...fence, ...lines.toReversed()], sign), GRASS.beyond),
    line(turned(lines, sign)),
    line(turned(bay(boxHalfWidth, halfLength, halfLength - boxDepth), sign)),
    ...(hasGoalArea
      ? [line(turned(bay(goal.halfWidth + halfWidth / 12, halfLength, halfLength - boxDepth / 3), sign))]
      : []),
    line(arc(0, sign * (halfLength - 0.75 * boxDepth), 0.05)),
    ...goalFrame(pitch, sign * halfLength).map((pole) => capsuleShape(pole, WHITE)),
    { type: 'wall', path: net, height: goal.height, colour: WHITE, finish: 'net' },
    { type: 'floor', outline: net, position: [0, goal.height, 0], colour: WHITE, finish: 'net' },
    { type: 'wall', path: turned(fence, sign), height: 0.9, colour: KITS[team].shirt },
  ];
}

/** Twelve dark patches, at the corners of an icosahedron, show how the ball turns. */
function ball(): SceneBody {
  const golden = (1 + Math.sqrt(5)) / 2;
  const radius = 0.6 * BALL_RADIUS;
  const corners = [-1, 1].flatMap((a) =>
    [-golden, golden].flatMap((b) => [new Vec3(0, a, b), new Vec3(a, b, 0), new Vec3(b, 0, a)]),
  );
  const patches = corners.map((corner) =>
    capsuleShape({ radius, centre: corner.normalise().scale(0.44 * BALL_RADIUS), reach: new Vec3() }, '#16181d'),
  );
  return {
    name: 'ball',
    shapes: [{ type: 'sphere', radius: BALL_RADIUS, colour: WHITE, finish: 'gloss' }, ...patches],
  };
}

export function footballScene(pitch: Pitch, teams: readonly number[]): Scene {
  const { halfWidth, halfLength } = pitch;
  const players = teams
    .flatMap((size, team) =>
      Array.from({ length: size }, (_, place) => ({ ...KITS[team], skin: SKINS[(team + place) % SKINS.length] })),
    )
    .flatMap((kit, player) => humanoidBodies(`player ${player}`, kit, player));
  const growth = Math.max(0, Math.max(...teams) - SMALL_GROUND.side);
  const apron = 2 * (RUN_OFF + 12 + growth);
  return {
    sky: '#9cc7ee',
    fixtures: [
      {
        type: 'box',
        size: [2 * halfWidth + apron, 1, 2 * halfLength + apron],
        position: [0, -0.55, 0],
        colour: '#3a4150',
      },
      ...stripes(pitch),
      ...half(pitch, 0, growth > 0),
      ...half(pitch, 1, growth > 0),
      line(across(0, halfWidth)),
      line(arc(0, 0, halfWidth / 4)),
      line(arc(0, 0, 0.05)),
      ...stands(halfWidth + RUN_OFF + 2, halfLength + RUN_OFF + 2, 1, SMALL_GROUND.tiers + growth),
    ],
    bodies: [...players, ball()],
    teamColours: KITS.map(({ shirt }) => shirt),
    teamFrames: [0, 1].map(attackSign),
    camera: {
      area: [2 * halfWidth, 2 * (halfLength + NET_DEPTH)],
      focus: players.length,
      distance: SMALL_GROUND.cameraDistance + growth,
    },
    maps: {
      touch: 'touch',
      shot: 'shot',
      pass: 'completedPass',
      tallies: {
        touch: 'Touches',
        completedPass: 'Completed passes',
        shot: 'Shots',
        save: 'Saves',
        tackle: 'Tackles',
        fall: 'Falls',
      },
    },
  };
}
