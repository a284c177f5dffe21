import { z } from 'zod';
import { InputError } from '../errors.js';
import { parseOptions } from '../options.js';
import { CHANNELS } from './channels.js';

const MAX_SIDE = 512;
const MAX_SAMPLES = MAX_SIDE * MAX_SIDE;
const MAX_METRES = 10_000;

/** Where each view's camera is, unless it is told otherwise. */
const MOUNTS = {
  eye: { position: [0, 1, 0], pitch: 0 },
  chase: { position: [0, 2.5, -4], pitch: 15 },
  above: { position: [0, 50, 0], pitch: 90 },
  overhead: { position: [0, 50, 0], pitch: 90 },
} satisfies Record<string, { position: [number, number, number]; pitch: number }>;

const keysOf = <Name extends string>(table: Record<Name, unknown>): Name[] => Object.keys(table) as Name[];
const isSet = (names: readonly string[]): boolean => new Set(names).size === names.length;

const side = z.int().min(1).max(MAX_SIDE, `An image is at most ${MAX_SIDE} pixels each way`).default(64);
const offset = z.number().min(-MAX_METRES).max(MAX_METRES);
const length = z.number().min(0.1).max(MAX_METRES);

const given = z
  .strictObject({
    width: side,
    height: side,
    channels: z
      .array(z.enum(keysOf(CHANNELS)))
      .min(1)
      .refine(isSet, 'A channel is listed twice')
      .default(['colour']),
    samples: z.int().min(1).max(4).default(1),
    view: z.enum(keysOf(MOUNTS)).default('eye'),
    position: z.tuple([offset, offset, offset]).optional(),
    pitch: z.number().min(-90).max(90).optional(),
    yaw: z.number().min(-180).max(180).default(0),
    fieldOfView: z.number().min(1).max(170).default(80),
    span: length.optional(),
    range: length.default(300),
    light: z.number().min(0).max(1).default(0),
    keep: z.union([z.literal('all'), z.array(z.string())], 'Expected "all" or a list of fields').default([]),
  })
  .refine(({ width, height, samples }) => width * height * samples * samples <= MAX_SAMPLES, {
    path: ['samples'],
    error: `An image has at most ${MAX_SIDE} x ${MAX_SIDE} samples in all`,
  });

type Given = z.output<typeof given>;

/** A camera's settings, with nothing left to a default. It is plain data, and docs/cameras.md explains each key. */
export type Camera = Given & Required<Pick<Given, 'position' | 'pitch'>>;
export type CameraRequest = z.input<typeof given>;

const mounted = ({ position, pitch, ...rest }: Given): Camera => ({
  ...rest,
  position: position ?? MOUNTS[rest.view].position,
  pitch: pitch ?? MOUNTS[rest.view].pitch,
});

export const cameraSettings = given.transform(mounted);

export function parseCamera(request: unknown): Camera {
  if (typeof request !== 'object' || request === null || Array.isArray(request)) {
    throw new InputError('A camera is a mapping of settings, such as { "width": 64, "height": 64 }.');
  }
  return mounted(parseOptions(given, request as Given, 'camera'));
}
