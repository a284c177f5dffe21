import type { Camera } from '../../core/camera/settings.js';
import { InputError, messageOf } from '../../core/errors.js';
import { rangesOf, type ActionLayout } from '../../core/layout.js';
import { clamp } from '../../core/math/index.js';
import { Forfeit, withCamera, type Layers, type Seat } from '../agent.js';
import { defaultLayers, levelsOf, loadPart } from '../games/registry.js';
import type { Controller } from './level.js';

/**
 * Brings actions at a level into range in place, and rounds their discrete fields. No replay is simulated from them, so
 * unlike the arena's own they are not quantised.
 */
export function limiterFor(layout: ActionLayout): (actions: Float32Array) => void {
  const ranges = rangesOf(layout);
  return (actions) => {
    for (let i = 0; i < actions.length; i++) {
      const { min, max, discrete } = ranges[i % ranges.length];
      actions[i] = clamp(discrete ? Math.round(actions[i]) : actions[i], min, max) || 0;
    }
  };
}

/**
 * Nothing, where the seat takes the level's actions as they are. The same where the game's manifest is not loaded here,
 * as in a sandbox or a room's client: whoever runs the match then carries them out.
 */
export async function controllerFor(
  seat: Seat,
  name: string | undefined,
  layers: Layers = {},
  camera?: Camera,
): Promise<Controller | undefined> {
  if (name === undefined || seat.level !== undefined) return undefined;
  const [level, brought] = [levelsOf(seat.arena)[name], Object.keys(layers)];
  try {
    if (!level && brought.length > 0) throw new InputError(`Its layers need the manifest of ${seat.arena}.`);
    if (!level?.load) return undefined;
    if (camera && camera.keep !== 'all')
      throw new InputError('A control level needs the body\'s own fields, so its camera needs "keep": "all".');
    const own = seat.levels[name].layers;
    const stranger = brought.find((layer) => !own.includes(layer));
    if (stranger) {
      const runs = own.map((layer) => `the layer "${layer}"`).join(' and ') || 'no layer';
      throw new InputError(`The level "${name}" runs ${runs}, so leave "${stranger}" out.`);
    }
    const create = await loadPart(`The level "${name}"`, 'function', level.load);
    const control = await create(withCamera(seat, camera), { ...defaultLayers(seat.arena, name), ...layers });
    return withinRange(control, name, seat.levels[name]);
  } catch (error) {
    throw new Forfeit('invalid', messageOf(error));
  }
}

/** A number that is none of a field's choices is a mistake, which the nearest choice would hide. */
function withinRange(control: Controller, level: string, layout: ActionLayout): Controller {
  const limit = limiterFor(layout);
  let latest: Float32Array | undefined;
  const limited: Controller = (observations, given, actions) => {
    for (const { name, choices, offset, size } of layout.fields) {
      for (let at = offset; choices && at < given.length; at += layout.size) {
        const stray = given.subarray(at, at + size).find((number) => !(number in choices));
        if (stray !== undefined)
          throw new Forfeit('invalid', `The number of "${name}" is from 0 to ${choices.length - 1}, not ${stray}.`);
      }
    }
    limit(given);
    latest = given;
    return control(observations, given, actions);
  };
  return Object.assign(limited, { intents: control.intents, orders: () => latest && { level, given: latest } });
}
