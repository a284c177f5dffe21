// Finds the legs, arms and head of any skeleton from its branching, its proportions and how it bends. Names only help.
import { errorAt, type Motion } from '../formats/motion.js';
import { direction } from '../geometry.js';
import { cheapest, mean } from '../series.js';
import { ARM, fitLimb, LEG, type Limb } from './limb-fit.js';
import type { Tree } from './tree.js';

export type Sides<Part> = readonly [left: Part, right: Part];

export interface Limbs {
  readonly legs: Sides<Limb>;
  readonly arms: Sides<Limb>;
  readonly head: number | undefined;
}

/** Two branches of one joint that may mirror each other, each given by its first joint. */
type Twins = readonly [number, number];

/** Twins differ in length by at most this share. */
const MAX_ASYMMETRY = 0.2;
/** Twins under this share of a longer branch's length are details, such as fingers, ears or eyes. */
const DETAIL = 0.45;
/** In the squared deviations of `fitLimb`. */
const MAX_LIMB_COST = 25;
/** The sine of the bend at the knees or ankles that shows which way a body faces. */
const MIN_BEND = 0.1;

export function identifyLimbs(motion: Motion, tree: Tree, notes: string[]): Limbs {
  const refuse = (cause: string, joint = 0): never => {
    const message = `cannot identify the limbs: ${cause}. Name them in a joint map, with --joints`;
    throw errorAt(motion.skeletonFile, motion.joints[joint].line, message);
  };
  const twins = findTwins(tree);
  if (twins.length !== 2) refuse(`the skeleton has ${twins.length} pairs of limbs, not a pair of legs and one of arms`);

  const readings = [twins, twins.toReversed()].map(([legs, arms]) => [
    ...[legs, legs.toReversed()].map(([start, twin]) => fitLimb(tree, start, twin, LEG)),
    ...[arms, arms.toReversed()].map(([start, twin]) => fitLimb(tree, start, twin, ARM)),
  ]);
  const limbs = cheapest(readings, (reading) => mean(reading.map(({ cost }) => cost)));
  const worst = cheapest(limbs, ({ cost }) => -cost);
  if (worst.cost > MAX_LIMB_COST) {
    refuse(`the bones at "${motion.joints[worst.upper].name}" lack the proportions of an arm or a leg`, worst.upper);
  }

  const [leg, otherLeg, arm, otherArm] = limbs;
  const side = sideOf(tree, leg, otherLeg, notes) || refuse('nothing shows which side is the left', leg.upper);
  const legs: Sides<Limb> = side > 0 ? [leg, otherLeg] : [otherLeg, leg];
  const alignment = tree.poses.map((pose) =>
    direction(pose, otherArm.upper, arm.upper).dot(direction(pose, legs[1].upper, legs[0].upper)),
  );
  const arms: Sides<Limb> = mean(alignment) > 0 ? [arm, otherArm] : [otherArm, arm];
  return { legs, arms, head: findHead(tree, legs, arms) };
}

/** The large pairs of like branches. Among more than two, as with wings or a skirt, those named as limbs are taken. */
function findTwins(tree: Tree): Twins[] {
  const { reach } = tree;
  const asymmetry = ([a, b]: Twins): number => Math.abs(reach[a] - reach[b]) / Math.max(reach[a], reach[b]);
  const alike = tree.children.flatMap((children) => {
    const jointed = children.filter((child) => tree.chain(child).length >= 3);
    return jointed
      .flatMap((a, index) => jointed.slice(index + 1).map((b): Twins => [a, b]))
      .filter((pair) => asymmetry(pair) <= MAX_ASYMMETRY);
  });
  // A spine can be as long as a leg, but the arms hang from it.
  const isTrunk = (branch: number): boolean =>
    alike.some(([inner]) => inner !== branch && reach[inner] > DETAIL * reach[branch] && tree.holds(branch, inner));
  const free = new Set([...new Set(alike.flat())].filter((branch) => !isTrunk(branch)));
  const pairs = alike
    .sort((a, b) => asymmetry(a) - asymmetry(b))
    .filter(([a, b]) => free.has(a) && free.has(b) && free.delete(a) && free.delete(b));

  const longest = Math.max(...pairs.map(([a]) => reach[a]));
  const large = pairs.filter(([a]) => reach[a] > DETAIL * longest);
  const isNamed = (joint: number): boolean => [LEG, ARM].some((kind) => kind.lowerName.test(tree.joints[joint].name));
  const named = large.filter(([a]) => tree.chain(a).some(isNamed));
  return named.length === 2 ? named : large;
}

/** 1 if `leg` is the left one, -1 if it is the right, and 0 if nothing tells. Knees bend back and feet point ahead. */
function sideOf(tree: Tree, leg: Limb, other: Limb, notes: string[]): number {
  const bends = [leg, other].flatMap(({ upper, middle, lower }) => {
    const tip = tree.chain(lower).at(-1) ?? lower;
    return tree.poses.map((pose) => {
      const thighAndFoot = direction(pose, upper, middle).add(direction(pose, lower, tip));
      return thighAndFoot.cross(direction(pose, middle, lower)).dot(direction(pose, other.upper, leg.upper));
    });
  });
  const bend = mean(bends);
  const named = Math.sign(namedSide(tree.joints[leg.middle].name) - namedSide(tree.joints[other.middle].name));
  if (Math.abs(bend) < MIN_BEND) return named;
  if (named * bend < 0) notes.push('The joints named left are on the right of the body, so the file may be mirrored.');
  return Math.sign(bend);
}

function namedSide(name: string): number {
  const says = (word: RegExp, letter: RegExp): number => Number(word.test(name) || letter.test(name));
  return says(/left/i, /(^|[^a-zA-Z])[lL](?![a-z])/) - says(/right/i, /(^|[^a-zA-Z])[rR](?![a-z])/);
}

/** On a branch of the chest with no limb: the joint so named, or else where the longest branch forks or ends. */
export function findHead(tree: Tree, legs: Sides<Limb>, arms: Sides<Limb>): number | undefined {
  const holdsLimb = (branch: number): boolean => [...legs, ...arms].some(({ upper }) => tree.holds(branch, upper));
  const chest = tree.fork(arms[0].upper, arms[1].upper);
  const branches = tree.children[chest].filter((branch) => !holdsLimb(branch) && !tree.joints[branch].isTip);
  if (branches.length === 0) return undefined;
  const named = (branch: number): number | undefined =>
    tree.chain(branch).find((joint) => /head/i.test(tree.joints[joint].name));
  const neck = tree.chain(cheapest(branches, (branch) => -tree.reach[branch])).filter((j) => !tree.joints[j].isTip);
  const head = branches.map(named).find((joint) => joint !== undefined);
  return head ?? neck.find((joint) => tree.children[joint].length > 1) ?? neck.at(-1);
}
