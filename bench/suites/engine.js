// Training steps on one core against PyTorch, and on every core against one.
import { availableParallelism } from 'node:os';
import { loadModel } from '../../dist/agents/onnx/model.js';
import { BATCH, constants, exportOnnx, initialWeights, loadEngine, mlp } from '../../dist/training/engine/index.js';
import { rates } from '../measure.js';
import { lacking, startPeer } from '../python-peer.js';
import { noise, OPTIMISER, trainingSteps } from '../training-steps.js';

const INFERENCE_BATCH = 64;
/** `steps` is how many make one piece of work: enough to hide the cost of asking PyTorch for them. */
const NETWORKS = [
  { sizes: [64, 128, 128, 8], batch: 512, steps: 50 },
  { sizes: [400, 512, 256, 56], batch: 512, steps: 8 },
];

async function inference({ sizes }) {
  const { parameters, apply } = mlp('net', sizes);
  const forward = ({ x }) => ({ y: apply(constants(parameters, initialWeights(parameters, 1)), x) });
  const model = await loadModel(exportOnnx({ x: [BATCH, sizes[0]] }, forward));
  const x = noise(INFERENCE_BATCH * sizes[0]);
  return () => model.run({ x }).then(() => INFERENCE_BATCH);
}

export default async function* engine() {
  const skipped = lacking('torch');
  const threads = availableParallelism();
  for (const network of NETWORKS) {
    const shape = `MLP ${network.sizes.join('-')}`;
    const name = `training, ${shape}, batch ${network.batch}`;
    const onOneCore = await trainingSteps(await loadEngine(), network);
    if (!skipped) {
      const peer = startPeer('pytorch_mlp.py', { ...network, ...OPTIMISER });
      const peerWork = () => peer.ask(network.steps).then(() => network.steps * network.batch);
      const [value, peerValue] = await rates([onOneCore, peerWork]).finally(peer.stop);
      yield { name, value, unit: 'samples/s', peer: { name: 'PyTorch', value: peerValue } };
    } else {
      yield { name, skipped };
    }
    if (threads > 1) {
      const [value, one] = await rates([
        await trainingSteps(await loadEngine('onnx', { threads }), network),
        onOneCore,
      ]);
      yield { name: `${name}, cores: ${threads}`, value, unit: 'samples/s', peer: { name: 'one core', value: one } };
    }
    const [value] = await rates([await inference(network)], 3);
    yield { name: `inference, ${shape}, batch ${INFERENCE_BATCH}`, value, unit: 'samples/s' };
  }
}
