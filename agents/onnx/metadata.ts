// A network's metadata says how it plays, so that the file is the same bot outside a build as in one.
import { parseCamera } from '../../core/camera/settings.js';
import type { Fit } from './fit.js';

export interface Description extends Fit {
  readonly loadout?: string;
  /** The networks that carry out what it decides at its level, by role. A build has them as files instead. */
  readonly layers?: Readonly<Record<string, Uint8Array>>;
}

const PREFIX = 'touchline.';
const LAYER = `${PREFIX}layer.`;
const KEYS = ['arena', 'layout', 'camera', 'level', 'loadout'] as const;

export function metadataOf({ layers = {}, ...description }: Description): Record<string, string> {
  const settings = { ...description, camera: JSON.stringify(description.camera) };
  return Object.fromEntries([
    ...KEYS.filter((key) => settings[key] !== undefined).map((key) => [PREFIX + key, settings[key]]),
    ...Object.entries(layers).map(([role, bytes]) => [LAYER + role, Buffer.from(bytes).toString('base64')]),
  ]);
}

export function descriptionIn(metadata: Readonly<Record<string, string>>): Partial<Description> {
  const [arena, layout, settings, level, loadout] = KEYS.map((key): string | undefined => metadata[PREFIX + key]);
  const camera = settings === undefined ? undefined : parseCamera(JSON.parse(settings));
  const layers = Object.entries(metadata)
    .filter(([key]) => key.startsWith(LAYER))
    .map(([key, text]) => [key.slice(LAYER.length), Buffer.from(text, 'base64')]);
  return { arena, layout, camera, level, loadout, layers: Object.fromEntries(layers) };
}
