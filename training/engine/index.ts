export type { AdamSettings } from './adam.js';
export type { Engine, Program } from './engine.js';
export { engineNames, loadEngine } from './engines/load.js';
export { stopGradient } from './gradients.js';
export {
  activate,
  convolution,
  convolution3d,
  dense,
  gru,
  lstm,
  mlp,
  type Activation,
  type Cell,
  type Network,
} from './layers.js';
export { createLearner, type Learner, type LearnerState, type Metrics } from './learner.js';
export {
  constants,
  filled,
  checkCount,
  initialWeights,
  parametersOf,
  scaledUniform,
  shapesOf,
  viewsOf,
  type ParameterSet,
} from './parameters.js';
export { tf, type Arrays, type Shapes, type Tensor, type Tensors } from './tf.js';
export { BATCH } from './trace/graph.js';
export { exportOnnx } from './trace/tracer.js';
