// Nash averaging (Balduzzi et al. 2018): each bot is rated against the maximum-entropy equilibrium of the meta-game.
import { Matrix, solve } from 'ml-matrix';

const COOLING = 0.7;
const COLDEST = 1e-6;
const MAX_NEWTON_STEPS = 30;
const SHORTEST_STEP = 1e-4;

export interface NashAverage {
  readonly weight: number;
  /** Against the equilibrium: 0 for those in it, and less for the rest. */
  readonly advantage: number;
}

/**
 * `advantages[i][j]` is i's expected lead over j, and antisymmetric. The weights softmax(payoffs / temperature) that
 * reproduce their own payoffs tend to the maximum-entropy equilibrium as the temperature falls, so we follow them down.
 */
export function nashAveraging(advantages: readonly (readonly number[])[]): NashAverage[] {
  const game = new Matrix(advantages as number[][]);
  let payoffs = advantages.map(() => 0);
  let earlier = payoffs;
  let weights = softmax(payoffs, 1);
  for (let temperature = 1; temperature > COLDEST; temperature *= COOLING) {
    // Near the limit the payoffs are linear in the temperature, which predicts the next ones.
    const guess = payoffs.map((payoff, bot) => payoff + COOLING * (payoff - earlier[bot]));
    [earlier, payoffs] = [payoffs, settle(game, guess, temperature)];
    weights = softmax(payoffs, temperature);
  }
  return against(game, weights).map((advantage, bot) => ({ weight: weights[bot], advantage }));
}

const against = (game: Matrix, weights: readonly number[]): number[] =>
  game.mmul(Matrix.columnVector(weights)).to1DArray();

function softmax(payoffs: readonly number[], temperature: number): number[] {
  const best = Math.max(...payoffs);
  const odds = payoffs.map((payoff) => Math.exp((payoff - best) / temperature));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}

/** Newton's method, with backtracking, on payoffs = game * softmax(payoffs / temperature). */
function settle(game: Matrix, guess: number[], temperature: number): number[] {
  const errorsOf = (payoffs: number[]): number[] =>
    against(game, softmax(payoffs, temperature)).map((payoff, bot) => payoff - payoffs[bot]);
  let payoffs = guess;
  for (let i = 0; i < MAX_NEWTON_STEPS; i++) {
    const errors = errorsOf(payoffs);
    const error = Math.hypot(...errors);
    if (error < 1e-4 * temperature) break;

    const weights = softmax(payoffs, temperature);
    const slopes = game.clone().subColumnVector(against(game, weights)).mulRowVector(weights).div(temperature);
    const step = solve(Matrix.eye(game.rows).sub(slopes), Matrix.columnVector(errors)).to1DArray();
    const moved = (length: number): number[] => payoffs.map((payoff, bot) => payoff + length * step[bot]);
    let length = 1;
    while (length > SHORTEST_STEP && Math.hypot(...errorsOf(moved(length))) >= error) length /= 2;
    payoffs = moved(length);
  }
  return payoffs;
}
