import { sighting } from '../../../core/bodies/kart-senses.js';
import { offsetsOf, PAIR, type ActionField, type Field } from '../../../core/layout.js';

export const OBSERVATION = [
  { name: 'health', about: 'Up to 100' },
  { name: 'ammunition', about: 'Bowling balls in hand' },
  { name: 'reload', about: 'Time until it can fire again', unit: 's' },
  { name: 'velocity', about: "Its velocity, in the kart's frame", unit: 'm/s', ...PAIR },
  { name: 'spin', about: 'Its rate of turn, positive to the left', unit: 'rad/s' },
  { name: 'middle', about: "The middle of the yard, in the kart's frame", unit: 'm', ...PAIR },
  sighting('opponent', 'The nearest opponent'),
  sighting('kit', 'The nearest health kit'),
  sighting('box', 'The nearest gift box'),
  sighting('missile', "The opponents' nearest bowling ball"),
] as const satisfies readonly Field[];

export const OBSERVED = offsetsOf(OBSERVATION);

const button = (about: string) => ({ about, min: 0, max: 1, discrete: true });

export const ACTION = [
  { name: 'forward', ...button('Full throttle') },
  { name: 'back', ...button('Without forward: brake, then reverse') },
  { name: 'left', ...button("Steer towards the kart's own +x") },
  { name: 'right', ...button('Steer the other way; both together go straight') },
  { name: 'fire', ...button('Roll a bowling ball straight ahead') },
] as const satisfies readonly ActionField[];

export const BUTTON = offsetsOf(ACTION);
