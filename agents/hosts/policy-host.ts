// The process that a sandboxed network runs in. Its arguments are the network's path and hash.
import { policyAgents } from '../onnx/load-policy.js';
import { host } from './host.js';

const [path, hash] = process.argv.slice(2);

await host(path, async (seat) => {
  const agent = (await policyAgents(path, hash))(seat);
  await agent.start?.();
  return {
    loadout: agent.loadout,
    camera: agent.camera,
    level: agent.level,
    act: (observations, actions) => agent.act(observations, actions),
  };
});
