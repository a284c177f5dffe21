import { Option, type Command } from 'commander';
import type { Address } from '../server/rooms/listen.js';
import { addExecutorFlags, executorFor, type ExecutorFlags } from './executor.js';
import {
  addAddressFlags,
  addTimeFlags,
  dataFlag,
  repeated,
  timeControlOf,
  webAddress,
  wholeNumber,
  type ConditionFlags,
} from './flags.js';
import { interruption, until } from './interrupt.js';
import { report } from './output.js';

interface ServeFlags extends Omit<ConditionFlags, 'set'>, ExecutorFlags, Address {
  agent?: string[];
  arena?: string[];
  data: string;
  public?: boolean;
  publicUrl?: string;
  grace: number;
  logLevel: string;
}

export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .description('host rooms, the spectator, submissions and ladders')
    .option('--agent <agent>', 'offer a bot beside the built-in ones; repeat for more', repeated)
    .option('--arena <module>', 'offer an arena of your own; repeat for more', repeated)
    .addOption(dataFlag())
    .option('--public-url <url>', 'the address that clients use, behind a proxy or among several servers', webAddress)
    .option('--public', 'let anybody watch and read results without a token')
    .option('--grace <s>', 'on shutdown, how long live matches have to finish', wholeNumber(0, 3600), 5)
    .addOption(new Option('--log-level <level>').choices(['debug', 'info', 'error', 'silent']).default('info'))
    .action(serve);
  addTimeFlags(addAddressFlags(addExecutorFlags(command)));
}

async function serve({ agent = [], arena = [], ...flags }: ServeFlags): Promise<void> {
  const { requireAgent } = await import('../server/match/spec.js');
  const { startService } = await import('../server/service/service.js');
  for (const label of agent) await requireAgent(label, arena);
  const signal = interruption();
  const service = await startService({
    ...flags,
    agents: agent.map((label) => ({ label })),
    arenas: arena,
    timeControl: timeControlOf(flags),
    isPublic: flags.public,
    openExecutor: () => executorFor(flags),
  });
  const { url, link, token } = service;
  report(
    { url, link, token },
    () => `Serving on ${link}  (Ctrl-C stops)\nThat link makes whoever has it the administrator.`,
  );
  await until(signal);
  await service.close(flags.grace);
  process.exit(0);
}
