import { createHash } from 'node:crypto';
import type { Camera } from '../../core/camera/settings.js';
import { formerLayout, type ActionField } from '../../core/layout.js';
import { withPadding } from '../../core/padding.js';
import { playAlike } from '../games/registry.js';
import { InputError } from '../../core/errors.js';
import { withCamera, type Seat } from '../agent.js';
import { originOf } from '../seats.js';
import { changesThatFit } from './fitting-options.js';

/** What a network must agree on with the game that it plays. Any seat is one. */
export type Layouts = Pick<Seat, 'arena' | 'observation' | 'action'> & Partial<Pick<Seat, 'levels' | 'level'>>;

/** What a network was made for: an arena's id, and the hash of its layouts under the options of the time. */
export interface Fit {
  readonly arena: string;
  readonly layout: string;
  /** What it sees with, which then decides the observation's layout. */
  readonly camera?: Camera;
  /** The control level that it answers at, which then decides the action's layout. */
  readonly level?: string;
}

/** The control level of a policy that gives the arena's own actions. */
export const ACTIONS_LEVEL = 'actions';

const HASH_DIGITS = 16;
const HASHED = ['name', 'unit', 'shape', 'labels', 'min', 'max'] as const;

export function contentHash(...parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex').slice(0, HASH_DIGITS);
}

/** The hash leaves out descriptions, so that rewording one strands no build. */
export function fitOf(layouts: Layouts, camera?: Camera): Fit {
  const { arena, observation, action } = withCamera(layouts, camera);
  const essence = (field: Partial<ActionField>): unknown[] => [
    ...HASHED.map((key) => field[key]),
    !!field.discrete,
    ...(field.isPadded ? ['padded'] : []),
  ];
  const layout = contentHash(JSON.stringify([observation.fields.map(essence), action.fields.map(essence)]));
  return { arena, layout, camera };
}

/** The layouts of a network that was made so. */
export const layoutsFor = ({ camera, level = '' }: Partial<Fit>, layouts: Layouts): Layouts => ({
  ...withCamera(layouts, camera),
  action: layouts.levels?.[level] ?? layouts.action,
});

export const formerLayouts = (layouts: Layouts): Layouts => ({
  ...layouts,
  observation: formerLayout(layouts.observation),
  action: formerLayout(layouts.action),
});

/** Whether a hash is that of these layouts, as they are, as they were before they grew, or padded. */
export const isHashOf = (hash: string, layouts: Layouts): boolean =>
  [layouts, formerLayouts(layouts), withPadding(layouts, true)].some((each) => fitOf(each).layout === hash);

/** Refuses a network that was made for something else. `subject` names it in the message. */
export function checkFit(subject: string, made: Partial<Fit>, layouts: Layouts): void {
  const { arena } = layouts;
  if (!playAlike(made.arena ?? arena, arena)) throw new InputError(`${subject} is for ${made.arena}, not ${arena}.`);
  const problem = misfitOf(made, layouts);
  if (problem) throw new InputError(`${subject} ${problem}. ${remedyFor(made, layouts)}`);
}

function misfitOf(made: Partial<Fit>, layouts: Layouts): string | undefined {
  const { level = ACTIONS_LEVEL } = made;
  if (level !== ACTIONS_LEVEL && !Object.hasOwn(layouts.levels ?? {}, level))
    return `plays at the level "${level}", which ${layouts.arena} does not have under these options`;
  return made.layout === undefined || isHashOf(made.layout, layoutsFor(made, layouts))
    ? undefined
    : `is for another layout of ${layouts.arena}`;
}

function remedyFor(made: Partial<Fit>, layouts: Layouts): string {
  const origin = originOf(layouts);
  const fits = (seat: Seat): boolean => misfitOf(made, seat) === undefined;
  const changes = origin && changesThatFit(origin.arena, origin.options, fits, (seat) => fitOf(seat).layout);
  if (!changes) return `Set the arena options${made.camera ? ' and the camera' : ''} that it was trained with.`;
  const settings = Object.entries(changes).map(([name, value]) => `${name}=${value}`);
  return `Set the option${settings.length > 1 ? 's' : ''} ${settings.join(' and ')}.`;
}
