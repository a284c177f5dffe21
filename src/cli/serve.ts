import type { Command } from 'commander';
import type { Address } from '../server/rooms/listen.js';
import { addAddressFlags, addTimeFlags, repeated, timeControlOf, workersFlag, type ConditionFlags } from './flags.js';
import { serveUntilInterrupted, startServer } from './hosting.js';
import { report } from './output.js';

interface ServeFlags extends Omit<ConditionFlags, 'set'>, Address {
  workers?: number;
  agent?: string[];
  arena?: string[];
}

export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .description('host matches in rooms, and the spectator')
    .option('--agent <agent>', 'offer a bot beside the built-in ones; repeat for more', repeated)
    .option('--arena <module>', 'offer an arena of your own; repeat for more', repeated)
    .addOption(workersFlag())
    .action(serve);
  addTimeFlags(addAddressFlags(command));
}

async function serve({ agent = [], arena = [], ...flags }: ServeFlags, command: Command): Promise<void> {
  const { requireAgent } = await import('../server/match/spec.js');
  for (const label of agent) await requireAgent(label, arena);
  const agents = agent.map((label) => ({ label }));
  const server = await startServer({ ...flags, agents, arenas: arena, timeControl: timeControlOf(flags) });
  report(command, { url: server.url }, () => `Serving on ${server.url}`);
  await serveUntilInterrupted(server);
}
