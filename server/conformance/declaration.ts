import type { Arena, Setup } from '../../core/arena.js';
import { describeUnknown } from '../../core/errors.js';
import { layOut, rangesOf, type ActionField, type Field } from '../../core/layout.js';
import type { Geometry, Scene, Shape } from '../../core/scene.js';
import { insist, requireMembers } from './trial.js';

const isCount = (value: unknown, least = 1): boolean => Number.isInteger(value) && (value as number) >= least;

function checkFields(kind: string, fields: readonly Field[]): void {
  insist(Array.isArray(fields) && fields.length > 0, `rules() must list at least one ${kind} field`);
  const names = new Set<string>();
  for (const { name, about, shape = [], labels } of fields as readonly Field[]) {
    insist(name, `each ${kind} field must be an object with a "name" and an "about"`);
    insist(!names.has(name), `each ${kind} field needs a name of its own, which "${name}" is not`);
    names.add(name);
    insist(about, `the ${kind} field "${name}" has no "about"`);
    insist(
      shape.every((length) => isCount(length, 0)),
      `the shape of the ${kind} field "${name}" must be whole numbers`,
    );
    insist(!labels || labels.length === shape.at(-1), `the ${kind} field "${name}" needs one label for each entry`);
  }
}

function checkRanges(field: ActionField): void {
  for (const { min, max, discrete } of rangesOf(layOut([field]))) {
    const ordered = Number.isFinite(min) && Number.isFinite(max) && min <= max;
    insist(ordered, `the action field "${field.name}" needs a finite min and max, in order, for each entry`);
    const whole = Number.isInteger(min) && Number.isInteger(max);
    insist(whole || !discrete, `the discrete action field "${field.name}" needs whole bounds`);
  }
}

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
function checkScene(scene: Scene, teams: number): void {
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

/** All that an arena says of itself, before anything is simulated. */
export function checkDeclaration(arena: Arena, setup: Setup): void {
  insist(/^.+-v\d+$/.test(arena.id), `the id "${arena.id}" must end in a version, as in "chase-v1"`);
  insist(arena.about, 'the arena has no "about"');
  for (const [name, { description }] of Object.entries(arena.options.shape)) {
    insist(description, `the option "${name}" has no description`);
  }

  const { teams, stepSeconds, maxSteps, observation, action } = arena.rules(setup.options);
  const areSides = isCount(teams?.[0]) && teams.every((size) => size === 0 || isCount(size));
  insist(areSides, 'each of the teams needs a whole number of players, and the first needs one or more');
  insist(stepSeconds > 0 && Number.isFinite(stepSeconds), 'stepSeconds must be a number above 0');
  insist(isCount(maxSteps), 'maxSteps must be a whole number above 0');
  checkFields('observation', observation);
  checkFields('action', action);
  action.forEach(checkRanges);

  const scene = arena.scene(setup);
  checkScene(scene, teams.length);
  const { controls = [], steering } = scene;
  for (const { label, field } of steering ? [] : controls) {
    insist(
      action.some(({ name }) => name === field),
      `the control "${label}" names "${field}", which is not an action field`,
    );
  }
}
