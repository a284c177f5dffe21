import type { AgentFactory, Seat, Status } from '../../agents/agent.js';
import { loadAgent } from '../../agents/load.js';
import { rangesOf } from '../../core/layout.js';
import { playMatch } from './play.js';
import { openLocalVenue, planMatch, type ConditionsRequest } from './spec.js';

export interface Diagnosis {
  readonly ok: boolean;
  readonly status: Status;
  readonly message?: string;
  readonly log?: string;
  /** What does not forfeit a match, but is seldom meant. */
  readonly warnings: readonly string[];
  readonly millisecondsPerStep: number;
}

/** Watches what a bot does. */
class Probe {
  steps = 0;
  milliseconds = 0;
  acted = false;
  readonly clamped = new Set<string>();

  around(createAgent: AgentFactory): AgentFactory {
    return (seat) => {
      const agent = createAgent(seat);
      const act = agent.act.bind(agent);
      const note = this.noter(seat);
      agent.act = async (observations, actions) => {
        const start = performance.now();
        await act(observations, actions);
        this.milliseconds += performance.now() - start;
        this.steps++;
        // A controller's actions are its own, and nothing that the bot's author can mend.
        if (agent.intents?.()) this.acted = true;
        else actions.forEach(note);
      };
      return agent;
    };
  }

  private noter({ action }: Seat): (value: number, index: number) => void {
    const ranges = rangesOf(action);
    const names = action.fields.flatMap(({ name, size }) => Array<string>(size).fill(name));
    return (value, index) => {
      const { min, max } = ranges[index % action.size];
      this.acted ||= value !== 0;
      if (value < Math.fround(min) || value > Math.fround(max)) this.clamped.add(names[index % action.size]);
    };
  }
}

/** Plays a bot against `random` from each side, and once more to see whether it repeats itself. */
export async function checkAgent(request: ConditionsRequest & { readonly agent: string }): Promise<Diagnosis> {
  const { arena, seats } = await openLocalVenue(request);
  const probe = new Probe();
  const hashes = [];
  let outcome!: Pick<Diagnosis, 'status' | 'message' | 'log'>;
  for (const side of [...seats.keys(), 0]) {
    const spec = await planMatch({
      ...request,
      agents: seats.map((_, team) => (team === side ? request.agent : 'random')),
    });
    const watched = probe.around(await loadAgent(spec.agents[side], arena.imitates ?? arena.id));
    const { result } = await playMatch(spec, { agentFor: (_, team) => (team === side ? watched : undefined) });
    hashes.push(result.hash);
    outcome = result.teams[side];
    if (outcome.status !== 'ok') break;
  }

  const { status, message, log } = outcome;
  const ok = status === 'ok';
  const warnings = [
    ok && !probe.acted && 'Every action was zero, so its players did nothing.',
    probe.clamped.size > 0 && `Out of range, and so clamped: ${[...probe.clamped].join(', ')}.`,
    ok &&
      hashes[0] !== hashes.at(-1) &&
      'It played one seed in two ways. Take randomness from seat.seed, and read no clock.',
  ].filter((warning) => warning !== false);
  return { ok, status, message, log, warnings, millisecondsPerStep: probe.milliseconds / Math.max(1, probe.steps) };
}
