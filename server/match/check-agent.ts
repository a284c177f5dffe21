import type { AgentFactory, Seat, Status } from '../../agents/agent.js';
import { loadAgent } from '../../agents/load.js';
import { partsOf } from '../../agents/mixed.js';
import type { AgentSpec } from '../../agents/resolve.js';
import { ActionCodec } from '../../core/action-codec.js';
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

/** An order at a control level may well stand for this long. */
const SECONDS_OF_AN_ORDER = 8;

/** Watches what one bot does. */
class Probe {
  steps = 0;
  milliseconds = 0;
  acted = false;
  /** Whether any player's answer has differed from its first of that match. */
  varied = false;
  /** Whether it has had cause to: an observation has changed, and there has been time for a new order. */
  hadCause = false;
  readonly clamped = new Set<string>();

  around(createAgent: AgentFactory): AgentFactory {
    return (seat) => {
      const agent = createAgent(seat);
      const act = agent.act.bind(agent);
      const note = this.noter(seat);
      const [isNewSight, isNewAnswer] = [changeDetector(), changeDetector()];
      let steps = 0;
      agent.act = async (observations, actions) => {
        const sawChange = !this.hadCause && isNewSight(observations);
        const start = performance.now();
        await act(observations, actions);
        this.milliseconds += performance.now() - start;
        this.steps++;
        // A controller's actions are its own, and nothing that the bot's author can mend.
        const orders = agent.orders?.();
        if (orders) this.acted = true;
        else actions.forEach(note);
        this.hadCause ||= sawChange && (!orders || ++steps * seat.stepSeconds > SECONDS_OF_AN_ORDER);
        this.varied ||= isNewAnswer(orders?.given ?? asApplied(actions, seat));
      };
      return agent;
    };
  }

  /** One that did not play to the end may not have had the time to act. */
  warnings(playedOut: boolean): string[] {
    return [
      playedOut && !this.acted && 'Every action was zero, so its players did nothing.',
      playedOut &&
        this.acted &&
        this.hadCause &&
        !this.varied &&
        'Its action never changed, whatever it saw. A network may be saturated, or lack the scaling that its inputs had in training.',
      this.clamped.size > 0 && `Out of range, and so clamped: ${[...this.clamped].join(', ')}.`,
    ].filter((warning) => warning !== false);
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

/** Makes a function that says whether its numbers differ from those of its first call. */
function changeDetector(): (numbers: Float32Array) => boolean {
  let first: Float32Array | undefined;
  return (numbers) => {
    first ??= numbers.slice();
    return numbers.some((number, index) => number !== first![index]);
  };
}

/** Outputs that move only beyond their bounds, or by less than a replay's precision, are one action. */
function asApplied(actions: Float32Array, { action, players }: Seat): Float32Array {
  const applied = actions.slice();
  new ActionCodec(action, players).quantise(applied);
  return applied;
}

/** Plays a bot against `random` from each side, and once more to see whether it repeats itself. */
export async function checkAgent(request: ConditionsRequest & { readonly agent: string }): Promise<Diagnosis> {
  const { seats } = await openLocalVenue(request);
  // By name, since the bots of a mixed side are each watched.
  const probes = new Map<string, Probe>();
  const hashes = [];
  let outcome!: Pick<Diagnosis, 'status' | 'message' | 'log'>;
  for (const side of [...seats.keys(), 0]) {
    const spec = await planMatch({
      ...request,
      agents: seats.map((_, team) => (team === side ? request.agent : 'random')),
    });
    const watched = new Map<AgentSpec, AgentFactory>();
    for (const bot of partsOf(spec.agents[side])) {
      if (!probes.has(bot.label)) probes.set(bot.label, new Probe());
      watched.set(bot, probes.get(bot.label)!.around(await loadAgent(bot, seats[side].arena)));
    }
    const { result } = await playMatch(spec, { agentFor: (bot) => watched.get(bot) });
    hashes.push(result.hash);
    outcome = result.teams[side];
    if (outcome.status !== 'ok') break;
  }

  const { status, message, log } = outcome;
  const ok = status === 'ok';
  const warnings = [...probes].flatMap(([label, probe]) =>
    probe.warnings(ok).map((warning) => (probes.size > 1 ? `${label}: ${warning}` : warning)),
  );
  if (ok && hashes[0] !== hashes.at(-1))
    warnings.push('It played one seed in two ways. Take randomness from seat.seed, and read no clock.');
  const times = [...probes.values()].map(({ milliseconds, steps }) => milliseconds / Math.max(1, steps));
  return { ok, status, message, log, warnings, millisecondsPerStep: times.reduce((sum, time) => sum + time) };
}
