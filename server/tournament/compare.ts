import { Inputs } from '../../agents/inputs.js';
import { InputError } from '../../core/errors.js';
import { Draw, specOf, type Fixture } from './draw.js';
import type { TournamentPlan } from './plan.js';
import { pointsIn, tabulate, type Outcome, type Standing } from './standings.js';
import {
  boundsOf,
  eloOf,
  logLikelihoodRatio,
  verdictAt,
  type Hypotheses,
  type Pentanomial,
  type SprtDecision,
} from './statistics/sprt.js';
import { watchingInputs, type Player } from './watch-inputs.js';

const DEFAULT_HYPOTHESES: Hypotheses = { elo0: 0, elo1: 50, alpha: 0.05, beta: 0.05 };
/** Beyond this, no distribution of five outcomes is reliably found. */
const LARGEST_BOUND = 200;

export interface Comparison extends Hypotheses, ReturnType<typeof eloOf> {
  readonly verdict: SprtDecision;
  readonly games: number;
  readonly llr: number;
  readonly bounds: readonly [lower: number, upper: number];
  readonly pairs: Pentanomial;
  readonly standings: readonly Standing[];
}

export interface CompareOptions extends Partial<Hypotheses> {
  readonly onPair?: (games: number, llr: number) => void;
}

/**
 * Plays the plan's first entrant against its second until the test decides, or for the plan's `games` at most.
 * Pairs count in their own order rather than as they finish, so short games and more workers bias nothing.
 */
export function compare(plan: TournamentPlan, executor: Player, options: CompareOptions = {}): Promise<Comparison> {
  const inputs = plan.entrants.map((agent) => new Inputs(agent));
  return watchingInputs(inputs, executor, (watched) => playUntilDecided(plan, watched, options));
}

async function playUntilDecided(plan: TournamentPlan, executor: Player, options: CompareOptions): Promise<Comparison> {
  const hypotheses = hypothesesOf(options);
  const draw = new Draw(plan);
  const play = async (fixture: Fixture): Promise<Outcome> => ({
    ...fixture,
    result: (await executor.play(specOf(plan, fixture))).result,
  });
  const playInTurn = async ([home, away]: Fixture[]): Promise<Outcome[]> => [await play(home), await play(away)];
  const underWay: Promise<Outcome[]>[] = [];
  const outcomes: Outcome[] = [];
  const pairs = [0, 0, 0, 0, 0];
  let llr = 0;

  for (let started = 0; outcomes.length < plan.games && verdictAt(llr, hypotheses) === 'undecided';) {
    while (underWay.length < executor.capacity && 2 * started < plan.games) {
      const pair = playInTurn(draw.pair(0, 1, started++));
      // Pairs beyond the deciding one are abandoned, errors and all.
      pair.catch(() => {});
      underWay.push(pair);
    }
    const [home, away] = await underWay.shift()!;
    outcomes.push(home, away);
    pairs[2 * (pointsIn(home, 0) + pointsIn(away, 0))]++;
    llr = logLikelihoodRatio(pairs, hypotheses);
    options.onPair?.(outcomes.length, llr);
  }
  const { standings } = tabulate(plan.entrants, outcomes);
  const verdict = verdictAt(llr, hypotheses);
  return {
    verdict,
    games: outcomes.length,
    ...eloOf(pairs),
    llr,
    bounds: boundsOf(hypotheses),
    pairs,
    ...hypotheses,
    standings,
  };
}

function hypothesesOf(given: Partial<Hypotheses>): Hypotheses {
  const usual = DEFAULT_HYPOTHESES;
  const { elo0 = usual.elo0, elo1 = usual.elo1, alpha = usual.alpha, beta = usual.beta } = given;
  if (!(-LARGEST_BOUND <= elo0 && elo0 < elo1 && elo1 <= LARGEST_BOUND)) {
    throw new InputError(
      `elo0 must be less than elo1, and both within ${LARGEST_BOUND} of zero, not ${elo0} and ${elo1}.`,
    );
  }
  if (![alpha, beta].every((chance) => chance > 0 && chance < 0.5))
    throw new InputError('alpha and beta must lie between 0 and 0.5.');
  return { elo0, elo1, alpha, beta };
}
