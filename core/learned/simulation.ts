import { InputError } from '../errors.js';
import type { Screen, Simulation } from '../arena.js';
import { frameSizeOf } from '../camera/fields.js';
import type { Camera } from '../camera/settings.js';
import { deriveSeed, hashNumbers, Random } from '../math/index.js';
import { bytesOf, pack, unpack } from '../message-pack.js';
import type { Dream, StepOutputs } from './dream.js';
import { Twin } from './twin.js';

/** Places in the tally. */
const [STEPS, EARNED, ENDED, TALLIES] = Array(4).keys();
/** Keeps noise clear of 0 and 1 once it is rounded to 32 bits. */
const NOISE_MARGIN = 1e-6;
const LIKELY = 0.5;
const AT_ORIGIN = [0, 0, 0, 0, 0, 0, 1];

/** The noise that a network takes, in training as in play. */
export function fillWithNoise(noise: Float32Array, random: Random): void {
  for (let at = 0; at < noise.length; at++) noise[at] = random.between(NOISE_MARGIN, 1 - NOISE_MARGIN);
}

export class LearnedGame implements Simulation {
  readonly events = [];
  /** The tally, the frame and the network's state, end to end. */
  private readonly numbers: Float32Array;
  private readonly frame: Float32Array;
  private readonly state: Float32Array;
  private readonly noise: Float32Array;
  private readonly twin?: Twin;
  private last?: StepOutputs;

  constructor(
    private readonly dream: Dream,
    private readonly seed: number,
    private readonly maxSteps: number,
    hasTwin: boolean,
  ) {
    const { camera, openings, stateSize, noiseSize } = dream;
    const size = frameSizeOf(camera);
    this.numbers = new Float32Array(TALLIES + size + stateSize);
    this.frame = this.numbers.subarray(TALLIES, TALLIES + size);
    this.state = this.numbers.subarray(TALLIES + size);
    this.noise = new Float32Array(noiseSize);
    this.twin = hasTwin ? new Twin(dream, seed) : undefined;
    const opening = size * new Random(seed).below(openings.length / size);
    if (this.twin) this.twin.shoot(this.frame);
    else this.frame.set(openings.subarray(opening, opening + size));
  }

  /** The sum of the rewards that the network has paid. */
  get earned(): number {
    return this.numbers[EARNED];
  }

  /** Whether the network has called the game over. */
  get hasEnded(): boolean {
    return this.numbers[ENDED] === 1;
  }

  get score(): number[] {
    // Adding 0 turns -0 into 0.
    return [Math.round(this.earned) + 0];
  }

  get finished(): boolean {
    return this.hasEnded || this.numbers[STEPS] >= this.maxSteps;
  }

  async step(action: Float32Array): Promise<void> {
    const { numbers, frame, state, noise, twin } = this;
    fillWithNoise(noise, new Random(deriveSeed(this.seed, numbers[STEPS]++)));
    const outputs = (this.last = await this.dream.step({ lastFrame: frame, action, noise, state }));
    frame.set(outputs.frame);
    state.set(outputs.nextState);
    numbers[EARNED] += outputs.reward[0];
    numbers[ENDED] = Number(outputs.end[0] > LIKELY);
    if (twin) await twin.step(action);
  }

  observe(_: number, into: Float32Array, offset: number): void {
    into.set(this.frame, offset);
  }

  /** The only picture that it can make is that of the camera which it was recorded with. */
  through(camera: Camera): Pick<Simulation, 'observe'> {
    const { id, camera: own } = this.dream;
    const essence = (settings: Camera): string => JSON.stringify(settings, Object.keys({ ...own, ...camera }));
    if (essence(camera) === essence(own)) return this;
    throw new InputError(`${id} can be seen only with the camera that it was recorded with: ${JSON.stringify(own)}.`);
  }

  screens(): Screen[] {
    const { last, frame, twin } = this;
    const { width, height } = this.dream.camera;
    const pixelsOf = (values: Float32Array): Uint8Array => Uint8Array.from(values, Math.round);
    const layers = last?.mask && {
      still: pixelsOf(last.still!),
      moving: pixelsOf(last.moving!),
      mask: pixelsOf(last.mask),
    };
    const learned = { title: 'Learned', width, height, pixels: pixelsOf(frame), ...(layers && { layers }) };
    return twin ? [learned, { title: 'Real', width, height, pixels: pixelsOf(twin.shoot(frame.slice())) }] : [learned];
  }

  poses(into: Float32Array): void {
    into.set(AT_ORIGIN);
  }

  stats(): Record<string, number> {
    return { ended: this.numbers[ENDED], ...(this.twin && { realScore: this.twin.game.score[0] }) };
  }

  hash(): string {
    return hashNumbers(this.numbers);
  }

  snapshot(): Uint8Array {
    return pack([bytesOf(this.numbers), this.twin?.game.snapshot()]);
  }

  restore(snapshot: Uint8Array): void {
    const [numbers, real] = unpack<Uint8Array[]>(snapshot);
    bytesOf(this.numbers).set(numbers);
    this.twin?.game.restore(real);
    this.last = undefined;
  }

  dispose(): void {
    this.twin?.game.dispose();
  }
}
