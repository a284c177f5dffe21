// The CPU time of a hockey match of a sandboxed JavaScript bot. It is the whole machine's, so that the kernel's work on
// namespaces counts, and so it needs an idle machine. BENCH_PEER names another built checkout to compare with.
import { cpus } from 'node:os';
import { join } from 'node:path';
import { whyNoSandbox } from '../../dist/agents/sandbox/sandboxed.js';
import { packageFile } from '../../dist/core/node/package-file.js';
import { median } from '../measure.js';

const [ROUNDS, MATCHES_IN_A_ROUND] = [5, 10];

const busyMs = () => cpus().reduce((sum, { times: { user, nice, sys, irq } }) => sum + user + nice + sys + irq, 0);

async function roundOf(root, options) {
  const { sandboxed } = await import(join(root, 'dist/agents/sandbox/sandboxed.js'));
  const { planMatch, playMatch } = await import(join(root, 'dist/index.js'));
  const bot = join(root, 'templates/hockey/agent.js');
  const spec = await planMatch({ arena: 'hockey', agents: [bot, 'chaser'], options });
  const agents = await Promise.all(spec.agents.map(sandboxed));
  const before = busyMs();
  for (let seed = 0; seed < MATCHES_IN_A_ROUND; seed++) {
    const { result } = await playMatch({ ...spec, agents, seed });
    if (result.teams[0].status !== 'ok') throw new Error(result.teams[0].message);
  }
  return (busyMs() - before) / MATCHES_IN_A_ROUND;
}

export default async function* sandbox() {
  const skipped = await whyNoSandbox();
  if (skipped) return yield { name: 'a sandboxed match', skipped };
  const roots = [packageFile(''), process.env.BENCH_PEER].filter(Boolean);
  for (const seconds of [1, 10, 120]) {
    const samples = roots.map(() => []);
    for (let round = 0; round <= ROUNDS; round++)
      for (const [index, root] of roots.entries()) samples[index].push(await roundOf(root, { seconds }));
    // The first round only warms up.
    const [value, peer] = samples.map((each) => median(each.slice(1)));
    yield {
      name: `a match of ${seconds} s`,
      value,
      unit: 'ms of CPU',
      peer: peer && { name: 'the peer', value: peer },
    };
  }
}
