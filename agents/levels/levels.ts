// Control levels: a bot may answer in higher terms than the arena's own actions, which a trained build turns into those.
import type { ActionLayout } from '../../core/layout.js';
import { describeUnknown, InputError, messageOf } from '../../core/errors.js';
import { Forfeit, type Agent, type Seat } from '../agent.js';
import { JOINTS, takesOrders } from './layouts.js';

/** Writes the arena's actions for what a bot gave at its level. Each array holds all players end to end. */
export interface Controller extends Pick<Agent, 'intents'> {
  (observations: Float32Array, given: Float32Array, actions: Float32Array): Promise<void>;
}

/** What a bot says of itself before the first step. Nothing in it is trusted. */
export interface LevelChoice {
  readonly level?: unknown;
  /** The folders of builds to use in place of the shipped ones, at the levels `latent` and `drill`. */
  readonly decoder?: unknown;
  readonly drills?: unknown;
}

/** The layout in which a bot of this level answers. */
export function layoutAt({ action, levels }: Seat, level: unknown): ActionLayout {
  if (level === undefined || level === null) return action;
  if (typeof level === 'string' && Object.hasOwn(levels, level)) return levels[level];
  const names = Object.keys(levels);
  if (names.length === 0) throw new Forfeit('invalid', 'There are no control levels here, so leave "level" out.');
  throw new Forfeit('invalid', describeUnknown('level', String(level), names));
}

/** Nothing, for a bot that gives the arena's own actions. */
export async function controllerFor(seat: Seat, choice: LevelChoice): Promise<Controller | undefined> {
  if (layoutAt(seat, choice.level) === seat.action || choice.level === JOINTS || takesOrders(seat.action))
    return undefined;
  return load(seat, choice).catch((error: unknown) => {
    throw new Forfeit('invalid', messageOf(error));
  });
}

async function load(seat: Seat, { level, decoder, drills }: LevelChoice): Promise<Controller> {
  if (level === 'latent')
    return (await import('../../arenas/humanoid/skills/latent.js')).latentController(seat, decoder ?? undefined);
  if (decoder)
    throw new InputError('The layer "drills" holds the decoder that it was trained on, so leave "decoder" out.');
  return (await import('../../arenas/football/skills/load-drills.js')).loadDrillController(seat, drills ?? undefined);
}
