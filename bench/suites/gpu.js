// Training steps on each GPU engine that loads, against the default engine on every core.
import { availableParallelism } from 'node:os';
import { loadEngine } from '../../dist/training/engine/index.js';
import { rates } from '../measure.js';
import { trainingSteps } from '../training-steps.js';

const GPU_ENGINES = ['webgpu', 'tfjs-gpu'];
const NETWORKS = [
  { sizes: [64, 128, 128, 8], batch: 512, steps: 16 },
  { sizes: [400, 512, 256, 56], batch: 4096, steps: 8 },
  { sizes: [512, 1024, 1024, 64], batch: 8192, steps: 4 },
];
const ROUNDS = 3;

export default async function* gpu() {
  const threads = availableParallelism();
  const cpu = await loadEngine('onnx', { threads });
  for (const name of GPU_ENGINES) {
    const engine = await loadEngine(name).catch((error) => error);
    if (engine instanceof Error) {
      yield { name, skipped: engine.message };
      continue;
    }
    for (const network of NETWORKS) {
      const contenders = [await trainingSteps(engine, network), await trainingSteps(cpu, network)];
      const [value, onCpu] = await rates(contenders, ROUNDS);
      yield {
        name: `${name}, MLP ${network.sizes.join('-')}, batch ${network.batch}`,
        value,
        unit: 'samples/s',
        peer: { name: `onnx, cores: ${threads}`, value: onCpu },
      };
    }
  }
}
