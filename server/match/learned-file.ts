// A learned game is one ONNX file: a step of the network, with all else that an arena needs as JSON in its metadata.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { z } from 'zod';
import { inspectModel, withMetadata } from '../../agents/onnx/format.js';
import type { Arena, Options } from '../../core/arena.js';
import { COLOURS } from '../../core/camera/fields.js';
import { cameraSettings, type Camera } from '../../core/camera/settings.js';
import type { Likeness } from '../../core/learned/dream.js';

const KEY = 'touchline.game';
const FORMAT = 1;
const MAX_OPENINGS_BYTES = 2 ** 27;

const bound = z.union([z.number(), z.array(z.number())]);
const control = z.looseObject({ label: z.string(), field: z.string(), value: z.number(), keys: z.array(z.string()) });

const likeness = z.object({
  format: z.literal(FORMAT, `this version of Touchline reads format ${FORMAT}`),
  arena: z.string(),
  options: z.record(z.string(), z.unknown()),
  camera: cameraSettings,
  stepSeconds: z.number().positive(),
  maxSteps: z.int().positive(),
  action: z.array(z.looseObject({ name: z.string(), about: z.string(), min: bound, max: bound })).min(1),
  controls: z.array(control).optional(),
  openings: z.base64(),
});

export function describedGame(
  network: Uint8Array,
  { arena, options }: { readonly arena: Arena; readonly options: Options },
  camera: Camera,
  openings: Uint8Array,
): Uint8Array {
  const { stepSeconds, maxSteps, action } = arena.rules(options);
  const { controls } = arena.scene({ options, seed: 0 });
  const game = { arena: arena.id, options, camera, stepSeconds, maxSteps, action, controls };
  const described = { format: FORMAT, ...game, openings: deflateRawSync(openings).toString('base64') };
  return withMetadata(network, { [KEY]: JSON.stringify(described) });
}

/** Throws the reason if these bytes are not a learned game. */
export function likenessIn(bytes: Uint8Array): Likeness {
  const text = inspectModel(bytes).metadata[KEY];
  if (text === undefined) throw new Error('it is a network of another kind');
  const { data, error } = likeness.safeParse(JSON.parse(text));
  if (error) throw new Error(`bad "${error.issues[0].path.join('.')}": ${error.issues[0].message}`);
  const openings = inflateRawSync(Buffer.from(data.openings, 'base64'), { maxOutputLength: MAX_OPENINGS_BYTES });
  const count = openings.length / (data.camera.width * data.camera.height * COLOURS);
  if (!Number.isInteger(count) || count === 0) throw new Error('its first frames do not fit its camera');
  return { ...data, openings };
}
