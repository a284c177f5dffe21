import { CholeskyDecomposition, Matrix } from 'ml-matrix';

export const AVERAGE_RATING = 1500;
export const ELO_PER_LOGIT = 400 / Math.LN10;
/** A weak normal prior, of deviation 1,000 Elo, keeps the rating of an unbeaten bot finite. */
const PRIOR_PRECISION = (ELO_PER_LOGIT / 1000) ** 2;
export const NORMAL_95 = 1.96;
const MAX_NEWTON_STEPS = 100;

export interface Rating {
  readonly rating: number;
  /** Half the width of the 95% interval, relative to the average. */
  readonly margin: number;
}

/** Fits all results at once, so their order does not matter. `points[i][j]` is what i took from j; a draw is half. */
export function bradleyTerry(points: readonly (readonly number[])[]): Rating[] {
  const count = points.length;
  let strengths = points.map(() => 0);
  for (let i = 0; i < MAX_NEWTON_STEPS; i++) {
    const { gradient, curvature } = derivatives(points, strengths);
    const step = curvature.solve(Matrix.columnVector(gradient)).to1DArray();
    const longest = Math.max(...step.map(Math.abs));
    // Far from the optimum a full Newton step can overshoot.
    strengths = strengths.map((strength, player) => strength + step[player] / Math.max(1, longest));
    if (longest < 1e-9) break;
  }

  // The prior holds the average at zero. Its own variance, common to all, says nothing of anyone's place.
  const variances = diagonalOfInverse(derivatives(points, strengths).curvature);
  const ofAverage = 1 / (PRIOR_PRECISION * count);
  return strengths.map((strength, player) => ({
    rating: AVERAGE_RATING + ELO_PER_LOGIT * strength,
    margin: NORMAL_95 * ELO_PER_LOGIT * Math.sqrt(Math.max(0, variances[player] - ofAverage)),
  }));
}

/** The squared length of each column of the factor's inverse, which is a twelfth of the work of the whole inverse. */
function diagonalOfInverse({ lowerTriangularMatrix }: CholeskyDecomposition): number[] {
  const factor = lowerTriangularMatrix.to2DArray();
  const column = new Float64Array(factor.length);
  return factor.map((_, first) => {
    let squares = 0;
    for (let row = first; row < factor.length; row++) {
      const weights = factor[row];
      let rest = Number(row === first);
      for (let above = first; above < row; above++) rest -= weights[above] * column[above];
      column[row] = rest / weights[row];
      squares += column[row] ** 2;
    }
    return squares;
  });
}

/** Of the log posterior: its gradient, and minus its Hessian. */
function derivatives(
  points: readonly (readonly number[])[],
  strengths: readonly number[],
): { gradient: number[]; curvature: CholeskyDecomposition } {
  const gradient = strengths.map((strength) => -PRIOR_PRECISION * strength);
  const curvature = Matrix.eye(points.length).mul(PRIOR_PRECISION);
  for (let i = 0; i < points.length; i++) {
    for (let j = 0; j < i; j++) {
      const games = points[i][j] + points[j][i];
      const expected = 1 / (1 + Math.exp(strengths[j] - strengths[i]));
      const surprise = points[i][j] - games * expected;
      const information = games * expected * (1 - expected);
      gradient[i] += surprise;
      gradient[j] -= surprise;
      curvature.set(i, j, -information).set(j, i, -information);
      curvature.set(i, i, curvature.get(i, i) + information).set(j, j, curvature.get(j, j) + information);
    }
  }
  return { gradient, curvature: new CholeskyDecomposition(curvature) };
}
