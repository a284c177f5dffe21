import type { Geometry, Scene, Shape } from '../../core/scene.js';
import { describeUnknown } from '../../core/errors.js';
import { insist, requireMembers } from './trial.js';

const DIMENSIONS: Readonly<Record<Geometry['type'], readonly string[]>> = {
  box: ['size'],
  sphere: ['radius'],
  cylinder: ['radius', 'length'],
  capsule: ['radius', 'length'],
  floor: ['outline'],
  marking: ['path', 'width'],
  wall: ['path', 'height'],
  ribbon: ['left', 'right'],
  sign: ['text', 'height'],
};

function checkShape(place: string, shape: Shape): void {
  const { type } = shape;
  insist(Object.hasOwn(DIMENSIONS, type), describeUnknown('type of shape', String(type), Object.keys(DIMENSIONS)));
  requireMembers(`a ${type} of ${place}`, shape, [...DIMENSIONS[type], 'colour']);
}

/** A game plays without any of this, so a mistake would otherwise show only as something missing in a browser. */
export function checkScene(scene: Scene, teams: number): void {
  requireMembers('the scene', scene, ['sky', 'fixtures', 'bodies', 'teamColours', 'camera']);
  const { fixtures, bodies, camera, teamColours } = scene;
  requireMembers("the scene's camera", camera, ['area', 'focus', 'distance']);
  insist(bodies[camera.focus], "the scene's camera must focus on one of its bodies");
  insist(teamColours.length >= teams, 'the scene needs a colour for each team');
  for (const shape of fixtures) checkShape('the fixtures', shape);
  for (const { name, shapes } of bodies) {
    insist(Array.isArray(shapes), `the body "${name}" needs a list of shapes`);
    for (const shape of shapes) checkShape(`the body "${name}"`, shape);
  }
}
