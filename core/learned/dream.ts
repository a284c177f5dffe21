import type { Arena, Options } from '../arena.js';
import type { Camera } from '../camera/settings.js';
import type { ActionField } from '../layout.js';
import type { Control } from '../scene.js';

export type StepInputs = Readonly<Record<'lastFrame' | 'action' | 'noise' | 'state', Float32Array>>;

/** A model with a memory also gives the two layers of its frame, and the mask between them. */
export type StepOutputs = Readonly<
  Record<'frame' | 'reward' | 'end' | 'nextState', Float32Array> &
    Partial<Record<'still' | 'moving' | 'mask', Float32Array>>
>;

/** What a model remembers of the game that it was recorded from. */
export interface Likeness {
  readonly arena: string;
  readonly options: Options;
  readonly camera: Camera;
  readonly stepSeconds: number;
  readonly maxSteps: number;
  readonly action: readonly ActionField[];
  readonly controls?: readonly Control[];
  /** First frames of recorded episodes, end to end. */
  readonly openings: Uint8Array;
}

export interface Dream extends Likeness {
  readonly id: string;
  readonly stateSize: number;
  readonly noiseSize: number;
  step(inputs: StepInputs): Promise<StepOutputs>;
  /** The real game, where it ships. */
  readonly original?: Arena;
}
