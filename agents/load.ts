import { InputError } from '../core/errors.js';
import { packageFile } from '../core/node/package-file.js';
import type { AgentFactory } from './agent.js';
import { BotProcess, type AnswerChannel } from './hosts/bot-process.js';
import { CommandAgent } from './hosts/command-agent.js';
import { HostedAgent } from './hosts/hosted-agent.js';
import type { AgentSpec } from './resolve.js';
import { SandboxedProcess } from './sandbox/sandboxed-process.js';
import { loadScripted } from './scripted/game-bots.js';

/** Every core already runs a match, so V8 gains nothing from more threads of its own. */
const NODE = [process.execPath, '--v8-pool-size=1'];
/**
 * For a host that lasts one match. Node 20 optimises code that runs only once a step, which costs more than it saves
 * there; later versions wait longer by themselves. A fresh seed for hash tables would guard the bot only against itself,
 * and the snapshot is part of Node's own program.
 */
const SHORT_LIVED = process.version.startsWith('v20.')
  ? ['--interrupt-budget=2000000', '--no-rehash-snapshot', '--no-verify-snapshot-checksum']
  : [];

/** Makes a resolved agent ready to be seated, on this thread. */
export async function loadAgent(spec: AgentSpec, arenaId: string): Promise<AgentFactory> {
  const { sandbox, journal } = spec;
  const launch = (command: readonly string[], channel: AnswerChannel): BotProcess => {
    if (sandbox) return new SandboxedProcess(command, channel, sandbox);
    return new BotProcess(command, channel, { journal, isPolled: channel === 'host' });
  };
  const hosted = (...command: string[]): AgentFactory => {
    // A sandbox lasts for one match, so that nothing in it reaches the next.
    const key = sandbox ? undefined : [spec.hash, journal, ...command].join('\n');
    return (seat) => new HostedAgent(seat, () => launch(command, 'host'), key);
  };
  switch (spec.kind) {
    case 'scripted':
      return loadScripted(arenaId, spec.name);
    case 'javascript':
      return hosted(
        ...NODE,
        ...(sandbox ? SHORT_LIVED : []),
        packageFile('dist/agents/hosts/javascript-host.cjs'),
        spec.path,
      );
    case 'python':
      return hosted(spec.interpreter, packageFile('python/run_host.py'), spec.path, sandbox ? 'one' : 'many');
    case 'onnx':
      if (sandbox) return hosted(...NODE, packageFile('dist/agents/hosts/policy-host.js'), spec.path, spec.hash);
      return (await import('./onnx/load-policy.js')).policyAgents(spec.path, spec.hash);
    case 'command':
      return (seat) => new CommandAgent(seat, launch(spec.command, 'standard'));
    case 'mixed':
      throw new InputError(`${spec.label} is several bots, and one is needed here.`);
    case 'remote':
      throw new InputError(`${spec.label} can only play through a server: in "match", "tournament" or "serve".`);
  }
}
