// Picks the three joints of a limb from a chain that may also hold collar bones, twist bones and fingers.
import { cheapest } from '../series.js';
import type { Tree } from './tree.js';

/** A hip, knee and ankle, or a shoulder, elbow and wrist. */
export interface Limb {
  readonly upper: number;
  readonly middle: number;
  readonly lower: number;
}

/** A typical value and how far people and rigs stray from it. */
type Norm = readonly [typical: number, deviation: number];

interface LimbKind {
  /** The logarithm of the lower bone's length over the upper's. */
  readonly ratio: Norm;
  /** The distance between the two hips or shoulders, and the length of the foot or hand, over the limb's length. */
  readonly width: Norm;
  readonly extremity: Norm;
  /** Words that mean the same joint in every rig. "Leg", "arm", "hip" and "shoulder" do not. */
  readonly middleName: RegExp;
  readonly lowerName: RegExp;
}

export const LEG: LimbKind = {
  ratio: [0, 0.25],
  width: [0.23, 0.1],
  extremity: [0.25, 0.2],
  middleName: /knee|shin|calf|tibia|lo(w|wer)?.?leg/i,
  lowerName: /ankle|foot/i,
};

export const ARM: LimbKind = {
  ratio: [-0.13, 0.25],
  width: [0.68, 0.15],
  extremity: [0.28, 0.25],
  middleName: /elbow|radius|(fore|lo|low|lower).?arm/i,
  lowerName: /wrist|hand/i,
};

/** How much shorter than the bones along it the straight line of an upper or lower limb is, as a share. */
const SLACK: Norm = [0, 0.02];
/** What a telling name is worth, in squared deviations. */
const NAME_BONUS = 3;
const MAX_CHAIN = 16;

const deviation = (value: number, [typical, spread]: Norm): number => ((value - typical) / spread) ** 2;

/** The most lifelike limb in the chain from `start`, whose mirror image starts at `twin`. A low cost is a good fit. */
export function fitLimb(tree: Tree, start: number, twin: number, kind: LimbKind): Limb & { cost: number } {
  const chain = tree.chain(start).slice(0, MAX_CHAIN);
  const twinChain = tree.chain(twin);
  const along = (from: number, joint: number): number => tree.reach[from] - tree.reach[joint] + tree.boneLength[joint];
  const widths = chain.map((joint) => {
    const opposite = cheapest(twinChain, (other) => Math.abs(along(twin, other) - along(start, joint)));
    return tree.distance(joint, opposite);
  });
  const distances = chain.map((joint, index) => chain.slice(0, index).map((above) => tree.distance(above, joint)));
  const [namedMiddle, namedLower] = [kind.middleName, kind.lowerName].map((pattern) =>
    chain.findIndex((joint) => pattern.test(tree.joints[joint].name)),
  );

  const costOf = (i: number, j: number, k: number): number => {
    const length = distances[j][i] + distances[k][j];
    const cost =
      deviation(Math.log(distances[k][j] / distances[j][i]), kind.ratio) +
      deviation(widths[i] / length, kind.width) +
      deviation((tree.reach[start] - along(start, chain[k])) / length, kind.extremity) +
      deviation((along(start, chain[k]) - along(start, chain[i])) / length - 1, SLACK) -
      NAME_BONUS * (Number(j === namedMiddle) + Number(k === namedLower));
    return Number.isNaN(cost) ? Infinity : cost;
  };

  let best = { upper: start, middle: start, lower: start, cost: Infinity };
  for (let k = 2; k < chain.length; k++) {
    for (let j = 1; j < k; j++) {
      for (let i = 0; i < j; i++) {
        const cost = costOf(i, j, k);
        if (cost < best.cost) best = { upper: chain[i], middle: chain[j], lower: chain[k], cost };
      }
    }
  }
  return best;
}
