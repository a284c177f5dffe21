import type { Loop, LoopSpec } from './loop.js';
import type { Arrays, Shapes, TensorFunction } from './tf.js';

/** A function, ready to run on inputs of fixed shapes. */
export interface Program<Input extends string = string, Output extends string = string> {
  /** The results are new arrays, which the caller may keep. */
  run(inputs: Arrays<Input>): Promise<Arrays<Output>>;
  dispose(): Promise<void>;
}

/** A way to run functions of tensors. */
export interface Engine {
  compile<Input extends string, Output extends string>(
    inputs: Shapes<Input>,
    compute: TensorFunction<Input, Output>,
  ): Promise<Program<Input, Output>>;
  /** What a learner is built on. */
  compileLoop(spec: LoopSpec): Promise<Loop>;
}
