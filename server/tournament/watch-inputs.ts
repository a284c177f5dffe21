import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Digests, Inputs } from '../../agents/inputs.js';
import { partsOf } from '../../agents/mixed.js';
import type { AgentSpec } from '../../agents/resolve.js';
import type { JournalEntry } from '../../core/node/journal.js';
import { temporaryFolder } from '../../core/node/temporary-folder.js';
import type { Executor } from '../match/executor.js';

export type Player = Pick<Executor, 'capacity' | 'play'>;

/** Reads on from where it last stopped, in a file that a bot's processes append to. */
class Journal {
  private readonly descriptor: number;
  private unfinishedLine = '';

  constructor(readonly path: string) {
    this.descriptor = openSync(path, 'a+');
  }

  latest(): JournalEntry[] {
    const lines = (this.unfinishedLine + readFileSync(this.descriptor, 'utf8')).split('\n');
    this.unfinishedLine = lines.pop()!;
    return lines.map((line) => JSON.parse(line));
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

const keepsJournal = ({ kind, sandbox }: AgentSpec): boolean =>
  !sandbox && (kind === 'javascript' || kind === 'python');

/** The bots of a mixed side share one journal. */
function withJournal(agent: AgentSpec, journal?: string): AgentSpec {
  if (agent.kind === 'mixed') return { ...agent, parts: agent.parts.map((bot) => withJournal(bot, journal)) };
  return keepsJournal(agent) ? { ...agent, journal } : agent;
}

/**
 * Lends `work` an executor that throws rather than give the result of a bot whose files have changed. Each match loads
 * them afresh, so a new bot would otherwise earn results in the name of the old.
 */
export async function watchingInputs<Result>(
  entrants: readonly Inputs[],
  executor: Player,
  work: (executor: Player) => Promise<Result>,
  onNews?: (entrant: number, news: Digests) => void,
): Promise<Result> {
  const folder = temporaryFolder('touchline-journals-');
  const watched = new Map(
    entrants.map((inputs, entrant) => {
      const isFollowed = partsOf(inputs.agent).some(keepsJournal);
      const journal = isFollowed ? new Journal(join(folder.path, String(entrant))) : undefined;
      return [inputs.agent, { inputs, entrant, journal, agent: withJournal(inputs.agent, journal?.path) }];
    }),
  );
  let isOver = false;
  const play: Player['play'] = async (spec) => {
    const sides = spec.agents.map((agent) => watched.get(agent)!);
    const played = await executor.play({ ...spec, agents: sides.map(({ agent }) => agent) });
    // An abandoned match may end after the journals are closed.
    if (isOver) return played;
    for (const { inputs, entrant, journal } of sides) {
      const news = inputs.check(journal?.latest() ?? []);
      if (Object.keys(news).length > 0) onNews?.(entrant, news);
    }
    return played;
  };
  try {
    return await work({
      get capacity() {
        return executor.capacity;
      },
      play,
    });
  } finally {
    isOver = true;
    for (const { journal } of watched.values()) journal?.close();
    folder.remove();
  }
}
