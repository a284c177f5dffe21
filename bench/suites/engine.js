// Training steps (forward, backward, gradient clipping and Adam) on one core, against PyTorch.
import { loadModel } from '../../dist/agents/onnx/model.js';
import { Random } from '../../dist/core/math/random.js';
import {
  BATCH,
  constants,
  createLearner,
  exportOnnx,
  initialWeights,
  loadEngine,
  mlp,
  tf,
} from '../../dist/training/engine/index.js';
import { rates } from '../measure.js';
import { lacking, startPeer } from '../python-peer.js';

const SETTINGS = { batch: 512, learningRate: 3e-4, maxGradientNorm: 0.5 };
const INFERENCE_BATCH = 64;
/** `steps` is how many make one piece of work: enough to hide the cost of asking PyTorch for them. */
const NETWORKS = [
  { sizes: [64, 128, 128, 8], steps: 50 },
  { sizes: [400, 512, 256, 56], steps: 8 },
];

const random = new Random(1);
const noise = (length) => new Float32Array(length).map(() => random.between(-1, 1));

async function training({ sizes, steps }) {
  const { batch, learningRate, maxGradientNorm } = SETTINGS;
  const network = mlp('net', sizes);
  const learner = await createLearner(await loadEngine(), {
    parameters: network.parameters,
    seed: 1,
    batch: { x: [batch, sizes[0]], y: [batch, sizes.at(-1)] },
    loss: (weights, { x, y }) => ({ loss: tf.mean(tf.squaredDifference(network.apply(weights, x), y)) }),
    adam: { maxGradientNorm },
  });
  const arrays = { x: noise(batch * sizes[0]), y: noise(batch * sizes.at(-1)) };
  return async () => {
    for (let step = 0; step < steps; step++) await learner.step(arrays, learningRate);
    return steps * batch;
  };
}

async function inference({ sizes }) {
  const { parameters, apply } = mlp('net', sizes);
  const forward = ({ x }) => ({ y: apply(constants(parameters, initialWeights(parameters, 1)), x) });
  const model = await loadModel(exportOnnx({ x: [BATCH, sizes[0]] }, forward));
  const x = noise(INFERENCE_BATCH * sizes[0]);
  return () => model.run({ x }).then(() => INFERENCE_BATCH);
}

export default async function* engine() {
  const skipped = lacking('torch');
  for (const network of NETWORKS) {
    const shape = `MLP ${network.sizes.join('-')}`;
    const name = `training, ${shape}, batch ${SETTINGS.batch}`;
    if (!skipped) {
      const peer = startPeer('pytorch_mlp.py', { sizes: network.sizes, ...SETTINGS });
      const peerWork = () => peer.ask(network.steps).then(() => network.steps * SETTINGS.batch);
      const [value, peerValue] = await rates([await training(network), peerWork]).finally(peer.stop);
      yield { name, value, unit: 'samples/s', peer: { name: 'PyTorch', value: peerValue } };
    } else {
      yield { name, skipped };
    }
    const [value] = await rates([await inference(network)], 3);
    yield { name: `inference, ${shape}, batch ${INFERENCE_BATCH}`, value, unit: 'samples/s' };
  }
}
