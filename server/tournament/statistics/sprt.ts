// The pentanomial sequential test of chess engine testing, with bounds in normalised Elo, after Michel Van den Bergh's
// "Comments on normalized Elo". A side-swapped pair is one observation, so the luck of its start cancels.

/** How many pairs gave the candidate 0, 0.5, 1, 1.5 and 2 points. */
export type Pentanomial = readonly number[];

export interface Hypotheses {
  /** In normalised Elo: "no stronger than `elo0`" is tested against "stronger by `elo1`". */
  readonly elo0: number;
  readonly elo1: number;
  /** The chance of `stronger` when the truth is `elo0`. */
  readonly alpha: number;
  /** The chance of `not-stronger` when the truth is `elo1`. */
  readonly beta: number;
}

export type SprtDecision = 'stronger' | 'not-stronger' | 'undecided';

const SCORES = [0, 0.25, 0.5, 0.75, 1];
/** Stands in for a count of zero, so that every outcome stays possible. */
const TRACE = 1e-3;
const REFINEMENTS = 10;
const BISECTIONS = 50;

const sum = (terms: readonly number[]): number => terms.reduce((total, term) => total + term);

function momentsOf(chances: readonly number[]): { mean: number; deviation: number } {
  const mean = sum(chances.map((chance, outcome) => chance * SCORES[outcome]));
  return { mean, deviation: Math.sqrt(sum(chances.map((chance, outcome) => chance * (SCORES[outcome] - mean) ** 2))) };
}

/** The likeliest distribution whose mean lies the given normalised Elo above an even score. */
function likeliest(observed: readonly number[], normalisedElo: number): number[] {
  const deviations = (normalisedElo * Math.SQRT2 * Math.LN10) / 800;
  let chances = SCORES.map(() => 1 / SCORES.length);
  for (let i = 0; i < REFINEMENTS; i++) {
    const { mean, deviation } = momentsOf(chances);
    // The constraint "mean - 1/2 = deviations * deviation", made linear around the present estimate.
    const slack = SCORES.map(
      (score) => score - 0.5 - (deviations * deviation * (1 + ((score - mean) / deviation) ** 2)) / 2,
    );
    const multiplier = lagrangeMultiplier(observed, slack);
    chances = observed.map((share, outcome) => share / (1 + multiplier * slack[outcome]));
  }
  return chances;
}

/** The root of a function that falls from infinity to minus infinity between two poles. */
function lagrangeMultiplier(observed: readonly number[], slack: readonly number[]): number {
  let [low, high] = [-1 / Math.max(...slack), -1 / Math.min(...slack)];
  for (let i = 0; i < BISECTIONS; i++) {
    const middle = (low + high) / 2;
    let excess = 0;
    for (let outcome = 0; outcome < slack.length; outcome++) {
      excess += (observed[outcome] * slack[outcome]) / (1 + middle * slack[outcome]);
    }
    if (excess > 0) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

export function logLikelihoodRatio(pairs: Pentanomial, { elo0, elo1 }: Pick<Hypotheses, 'elo0' | 'elo1'>): number {
  const counts = pairs.map((count) => count || TRACE);
  const total = sum(counts);
  const observed = counts.map((count) => count / total);
  const [under0, under1] = [elo0, elo1].map((elo) => likeliest(observed, elo));
  return sum(counts.map((count, outcome) => count * Math.log(under1[outcome] / under0[outcome])));
}

/** Wald's. */
export const boundsOf = ({ alpha, beta }: Hypotheses): [lower: number, upper: number] => [
  Math.log(beta / (1 - alpha)),
  Math.log((1 - beta) / alpha),
];

export function verdictAt(llr: number, hypotheses: Hypotheses): SprtDecision {
  const [lower, upper] = boundsOf(hypotheses);
  return llr >= upper ? 'stronger' : llr <= lower ? 'not-stronger' : 'undecided';
}

/**
 * The candidate's lead in ordinary Elo, and its 95% interval. A clean sweep counts as if a quarter point were lost. The
 * spread counts a won and a lost pair more than were played, since pairs that all ended alike would otherwise show none.
 */
export function eloOf(pairs: Pentanomial): { elo: number; interval: [low: number, high: number] } {
  const total = sum(pairs);
  const { mean } = momentsOf(pairs.map((count) => count / total));
  const padded = pairs.map((count, outcome) => count + Number(outcome === 0 || outcome === pairs.length - 1));
  const margin = (1.96 * momentsOf(padded.map((count) => count / (total + 2))).deviation) / Math.sqrt(total);
  const least = 1 / (8 * total);
  const toElo = (score: number): number => 400 * Math.log10(Math.max(least, score) / Math.max(least, 1 - score));
  const bounded = (score: number): number => toElo(Math.min(1, Math.max(0, score)));
  return { elo: toElo(mean), interval: [bounded(mean - margin), bounded(mean + margin)] };
}
