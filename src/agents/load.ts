import { InputError } from '../common/errors.js';
import { packageFile } from '../common/package-file.js';
import type { AgentFactory } from './agent.js';
import { CommandAgent } from './hosts/command-agent.js';
import { HostedAgent } from './hosts/hosted-agent.js';
import type { AgentSpec } from './resolve.js';
import { scriptedBots } from './scripted/registry.js';

/** Makes a resolved agent ready to be seated, on this thread. */
export async function loadAgent(spec: AgentSpec, arenaId: string): Promise<AgentFactory> {
  const hosted = (...command: string[]): AgentFactory => {
    const key = [spec.hash, ...command].join('\n');
    return (seat) => new HostedAgent(seat, command, key);
  };
  switch (spec.kind) {
    case 'scripted':
      return (await scriptedBots(arenaId))[spec.name];
    case 'javascript':
      return hosted(process.execPath, packageFile('dist/agents/hosts/javascript-host.js'), spec.path);
    case 'python':
      return hosted(spec.interpreter, packageFile('python/run_host.py'), spec.path);
    case 'onnx':
      return (await import('./onnx/load-policy.js')).policyAgents(spec.path, spec.hash);
    case 'command':
      return (seat) => new CommandAgent(seat, spec.command);
    case 'remote':
      throw new InputError(`${spec.label} can only play through a server: in "match", "tournament" or "serve".`);
  }
}
