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
    /** In pixels. */
    width: side,
    /** In pixels. */
    height: side,
    /**
     * The numbers in each pixel, in order. `colour` is red, green and blue from 0 to 255, and `grey` is their luma.
     * `depth` is metres along the camera's axis. `ids` is 0 for the sky, 1 for fixtures, and 2 plus its index for each
     * of the scene's bodies.
     */
    channels: z
      .array(z.enum(keysOf(CHANNELS)))
      .min(1)
      .refine(isSet, 'A channel is listed twice')
      .default(['colour']),
    /**
     * Samples each way in a pixel, up to 512 x 512 in all. Colour is their mean, and depth and id are the nearest
     * one's.
     */
    samples: z.int().min(1).max(4).default(1),
    /**
     * `eye` looks ahead from the player with a level horizon, and `chase` does so from behind its body. `above` is a
     * map without perspective that follows the player, with +z up. `overhead` is that map, fixed on the whole playing
     * area.
     */
    view: z.enum(keysOf(MOUNTS)).default('eye'),
    /**
     * `[x, y, z]` in metres from the player's body, with +z ahead and +x to its left. By default, `[0, 1, 0]` for
     * `eye`, `[0, 2.5, -4]` for `chase` and `[0, 50, 0]` for the maps.
     */
    position: z.tuple([offset, offset, offset]).optional(),
    /** Degrees that it looks down. By default, 0 for `eye`, 15 for `chase` and 90 for the maps. */
    pitch: z.number().min(-90).max(90).optional(),
    /** Degrees that it looks to the left. */
    yaw: z.number().min(-180).max(180).default(0),
    /** Degrees from the top of the picture to the bottom, in `eye` and `chase`. */
    fieldOfView: z.number().min(1).max(170).default(80),
    /** Metres from the top of the picture to the bottom, in `above` and `overhead`. By default, the scene decides. */
    span: length.optional(),
    /** In metres. A shape that is wholly beyond it is not drawn, and depth stops there. */
    range: length.default(300),
    /** How much the sun's place, brightness, contrast and tint vary with the game's seed. */
    light: z.number().min(0).max(1).default(0),
    /**
     * Fields to observe beside the image, entries such as `velocity.z`, or `all`, which a control level needs.
     * Football's `ballPath` is kept only if it is named.
     */
    keep: z.union([z.literal('all'), z.array(z.string())], 'Expected "all" or a list of fields').default([]),
  })
  .refine(({ width, height, samples }) => width * height * samples * samples <= MAX_SAMPLES, {
    path: ['samples'],
    error: `An image has at most ${MAX_SIDE} x ${MAX_SIDE} samples in all`,
  });

type Given = z.output<typeof given>;

/** A camera's settings, with nothing left to a default. It is plain data. */
export type Camera = Given & Required<Pick<Given, 'position' | 'pitch'>>;
/** A camera's settings as a user gives them. docs/reference/cameras.md explains each key. */
export type CameraRequest = z.input<typeof given>;

const mounted = ({ position, pitch, ...rest }: Given): Camera => ({
  ...rest,
  position: position ?? MOUNTS[rest.view].position,
  pitch: pitch ?? MOUNTS[rest.view].pitch,
});

export const cameraSettings = given.transform(mounted);

/** Checks a camera's settings and fills in their defaults. */
export function parseCamera(request: unknown): Camera {
  if (typeof request !== 'object' || request === null || Array.isArray(request)) {
    throw new InputError('A camera is a mapping of settings, such as { "width": 64, "height": 64 }.');
  }
  return mounted(parseOptions(given, request as Given, 'camera'));
}
