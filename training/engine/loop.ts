import { mapValues, sizeOf, type Arrays, type Shapes, type TensorFunction } from './tf.js';

/** A function that is run again and again, each time on the state that it gave before. */
export interface LoopSpec {
  readonly state: Shapes;
  /** What is new in each step. */
  readonly inputs: Shapes;
  /** From both of those to each part of the next state, under `nextOf` its name, and a vector `report`. */
  readonly compute: TensorFunction<string, string>;
  /** Lowers the engine's own limit. */
  readonly maxThreads?: number;
}

export const nextOf = (name: string): string => `next:${name}`;

/** Writes every input of one step. The arrays hold whatever they held before. */
export type Fill<Name extends string = string> = (inputs: Arrays<Name>, step: number) => void;

/** It keeps its state where the engine computes. */
export interface Loop {
  /** The loop takes these arrays over. */
  write(state: Arrays): void;
  /** These are valid only until the next step or `write`. */
  read(): Arrays;
  /** Gives each step's report. A step whose report is not sound is the last, and does not change the state. */
  run(steps: number, fill: Fill): Promise<Float32Array[]>;
  /** The state can still be read afterwards. */
  dispose(): Promise<void>;
}

export const isSound = (report: Float32Array): boolean => Number.isFinite(report[0]);

/** A state in a device's memory. */
export interface DeviceState {
  /** For a device that cannot be read without waiting. It comes before `read`. */
  download?(): Promise<void>;
  read(): Arrays;
  step(inputs: Arrays): Promise<{ next: DeviceState; report: Float32Array }>;
  free(): void;
}

/** Takes one step at a time. Only a step's inputs go to the device, and only its report comes back. */
export class DeviceLoop implements Loop {
  private readonly inputs: Arrays;
  private onDevice?: DeviceState;
  private onHost?: Arrays;

  constructor(
    { inputs }: LoopSpec,
    private readonly upload: (state: Arrays) => DeviceState,
    private readonly release?: () => Promise<void>,
  ) {
    this.inputs = mapValues(inputs, (shape) => new Float32Array(sizeOf(shape)));
  }

  write(state: Arrays): void {
    this.onDevice?.free();
    [this.onDevice, this.onHost] = [undefined, state];
  }

  read(): Arrays {
    return (this.onHost ??= this.onDevice!.read());
  }

  async run(steps: number, fill: Fill): Promise<Float32Array[]> {
    const reports = [];
    this.onDevice ??= this.upload(this.onHost!);
    try {
      for (let step = 0; step < steps; step++) {
        fill(this.inputs, step);
        const before: DeviceState = this.onDevice;
        const { next, report } = await before.step(this.inputs);
        reports.push(report);
        (isSound(report) ? before : next).free();
        if (!isSound(report)) break;
        [this.onDevice, this.onHost] = [next, undefined];
      }
    } finally {
      if (!this.onHost) await this.onDevice.download?.();
    }
    return reports;
  }

  async dispose(): Promise<void> {
    this.write(this.read());
    await this.release?.();
  }
}
