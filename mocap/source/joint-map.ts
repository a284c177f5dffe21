// A user's own naming of a skeleton's limbs, for when they cannot be identified.
import { parse } from 'yaml';
import { z } from 'zod';
import { describeUnknown, InputError, messageOf } from '../../core/errors.js';
import { parseOptions } from '../../core/options.js';
import { textOf } from '../../core/node/text.js';
import { errorAt, type Motion } from '../formats/motion.js';
import { readBytes } from '../formats/read.js';
import type { Limb } from './limb-fit.js';
import { findHead, type Limbs, type Sides } from './limbs.js';
import type { Tree } from './tree.js';

const MAX_BYTES = 1e6;
const SIDES = ['left', 'right'] as const;
const LEG_PARTS = ['Hip', 'Knee', 'Ankle'] as const;
const ARM_PARTS = ['Shoulder', 'Elbow', 'Wrist'] as const;

type Part = (typeof LEG_PARTS | typeof ARM_PARTS)[number];
type Role = `${(typeof SIDES)[number]}${Part}`;

/** The name in the file of each joint of the limbs. */
export type JointMap = Readonly<Record<Role, string>> & { readonly head?: string };

const ROLES = SIDES.flatMap((side) => [...LEG_PARTS, ...ARM_PARTS].map((part): Role => `${side}${part}`));
const jointName = z.string({ error: 'give the name of a joint' }).trim();
const schema = z.object({ ...Object.fromEntries(ROLES.map((role) => [role, jointName])), head: jointName.optional() });

export function readJointMap(file: string): JointMap {
  const text = textOf(readBytes(file, MAX_BYTES), file);
  try {
    const given: unknown = parse(text, { schema: 'failsafe' });
    if (typeof given !== 'object' || given === null) throw new Error('Write one "role: joint" on each line.');
    return parseOptions(schema, { ...given }, 'joint map') as JointMap;
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
}

export function limbsFromMap(map: JointMap, { joints, skeletonFile }: Motion, tree: Tree): Limbs {
  const names = joints.map(({ name }) => name);
  const find = (name: string): number => {
    const withoutNamespace = names.findIndex((full) => full.endsWith(`:${name}`));
    const joint = names.includes(name) ? names.indexOf(name) : withoutNamespace;
    if (joint < 0) throw new InputError(`${skeletonFile}: ${describeUnknown('joint', name, names)}`);
    return joint;
  };
  const limb = (roles: readonly Role[]): Limb => {
    const [upper, middle, lower] = roles.map((role) => find(map[role]));
    const follows = (above: number, below: number): boolean =>
      tree.holds(above, below) && tree.distance(above, below) > 0;
    if (follows(upper, middle) && follows(middle, lower)) return { upper, middle, lower };
    throw errorAt(
      skeletonFile,
      joints[upper].line,
      `the joint map's ${roles.join(', ')} are not one limb, in that order`,
    );
  };
  const pair = (parts: readonly Part[]): Sides<Limb> => {
    const [left, right] = SIDES.map((side) => limb(parts.map((part): Role => `${side}${part}`)));
    return [left, right];
  };
  const [legs, arms] = [pair(LEG_PARTS), pair(ARM_PARTS)];
  const starts = [...legs, ...arms].map(({ upper }) => upper);
  const shared = starts.find((start, index) => starts.some((other, nth) => nth !== index && tree.holds(start, other)));
  if (shared !== undefined) throw errorAt(skeletonFile, joints[shared].line, 'the joint map puts two limbs here');
  return { legs, arms, head: map.head === undefined ? findHead(tree, legs, arms) : find(map.head) };
}

/** The map that names these limbs, which a user can start from. */
export function mapOfLimbs({ legs, arms, head }: Limbs, { joints }: Motion): JointMap {
  const found = [legs[0], arms[0], legs[1], arms[1]].flatMap(({ upper, middle, lower }) => [upper, middle, lower]);
  const map = Object.fromEntries(ROLES.map((role, index) => [role, joints[found[index]].name]));
  return { ...map, ...(head !== undefined && { head: joints[head].name }) } as JointMap;
}
