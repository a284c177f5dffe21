import type { Setup } from '../../../core/arena.js';
import { BODIES, SHAPES } from './spider/anatomy.js';
import type { Scene, SceneBody, Shape } from '../../../core/scene.js';
import { capsuleShape } from '../../../core/scenery.js';
import { SIDE } from './surface.js';
import { BALL_RADIUS } from './hazards.js';
import type { TerrainOptions } from './options.js';
import { groundOf } from './simulation.js';

const TEAM_COLOURS = ['#e5383b', '#2f7bf5', '#f5a623', '#a855f7'];
const LIMBS = '#2b2d38';
/** It shows which way is ahead. */
const VISOR: Shape = {
  type: 'box',
  size: [0.16, 0.05, 0.06],
  position: [0, 0.05, 0.125],
  colour: '#fff4c2',
  finish: 'glow',
};
const BALL: SceneBody = { name: 'ball', shapes: [{ type: 'sphere', radius: BALL_RADIUS, colour: '#ffd23f' }] };

function spiderBodies(player: number, colour: string): SceneBody[] {
  return BODIES.map((part) => {
    const shapes = SHAPES[part].map((capsule) => capsuleShape(capsule, part === 'leg' ? LIMBS : colour));
    return part === 'torso' ? { name: `spider ${player}`, player, shapes: [...shapes, VISOR] } : { name: part, shapes };
  });
}

export function terrainScene(setup: Setup<TerrainOptions>): Scene {
  const { teams, players, balls } = setup.options;
  const bodies = Array.from({ length: teams * players }, (_, player) => [
    ...spiderBodies(player, TEAM_COLOURS[Math.floor(player / players)]),
    ...(balls > 0 ? [BALL] : []),
  ]);
  return {
    sky: '#b7d3ea',
    fixtures: groundOf(setup).shapes(),
    bodies: bodies.flat(),
    teamColours: TEAM_COLOURS,
    camera: { area: [SIDE, SIDE], focus: 0, distance: 7 },
  };
}
