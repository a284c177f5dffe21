// The process that a sandboxed network runs in. Its arguments are the network's path and hash.
import { layoutAt } from '../levels/choice.js';
import { policyAgents } from '../onnx/load-policy.js';
import { keepFinite } from '../read-actions.js';
import { host } from './host.js';

const [path, hash] = process.argv.slice(2);

await host(path, async (seat) => {
  const agent = (await policyAgents(path, hash))(seat);
  await agent.start?.();
  return {
    loadout: agent.loadout,
    camera: agent.camera,
    level: agent.level,
    async act(observations, actions) {
      await agent.act(observations, actions);
      keepFinite(actions, layoutAt(seat, agent.level));
    },
  };
});
