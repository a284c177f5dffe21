// Acclaim Skeleton File, version 1.10. A bone runs from the end of its parent, so each becomes a joint at that point.
import { Quat, Vec3 } from '../../core/math/index.js';
import { axisNamed, DEGREE, LIMITS, TOO_MANY_JOINTS, type Channel, type SourceJoint } from './motion.js';
import { quote, Scanner } from './scanner.js';

/** The columns that one line of an AMC frame fills. */
export interface BoneColumns {
  readonly name: string;
  readonly first: number;
  readonly count: number;
}

export interface Asf {
  readonly file: string;
  readonly joints: readonly SourceJoint[];
  /** By name, in lower case. */
  readonly bones: ReadonlyMap<string, BoneColumns>;
  readonly columns: number;
  readonly angleUnit: number;
}

interface Line {
  readonly line: number;
  readonly key: string;
  readonly words: readonly string[];
}

/** A section, or one bone within `:bonedata`. */
interface Block {
  readonly name: string;
  readonly line: number;
  readonly lines: Line[];
}

/** Far more than the largest skeleton that is allowed needs. */
const MAX_LINES = 100 * LIMITS.joints;

export const parseAsf = (text: string, file: string): Asf => new AsfReader(new Scanner(text, file));

class AsfReader implements Asf {
  readonly file: string;
  readonly joints: SourceJoint[] = [];
  readonly bones = new Map<string, BoneColumns>();
  readonly angleUnit: number;
  columns = 0;
  private readonly sections = new Map<string, Block>();
  private readonly definitions = new Map<string, Block>();
  private readonly children = new Map<string, { name: string; line: number }[]>();

  constructor(private readonly scanner: Scanner) {
    this.file = scanner.file;
    this.readSections();
    this.angleUnit = this.readAngleUnit();
    const root = this.section(':root');
    this.readBoneData(this.section(':bonedata'));
    this.readHierarchy(this.section(':hierarchy'));
    this.addRoot(root);
    for (const [name, { line }] of this.definitions) {
      if (!this.bones.has(name)) throw scanner.error(`the hierarchy does not join ${quote(name)} to the root`, line);
    }
  }

  private readSections(): void {
    const { scanner } = this;
    let lines: Line[] = [];
    for (let count = 0; scanner.advance(); count++) {
      if (count === MAX_LINES) throw scanner.error(`the file has more than the limit of ${MAX_LINES} lines`);
      const [first, ...words] =
        scanner
          .restOfLine()
          .split('#')[0]
          .match(/[^\s,()]+/g) ?? [];
      if (first === undefined) continue;
      const key = first.toLowerCase();
      if (key.startsWith(':')) this.sections.set(key, { name: key, line: scanner.line, lines: (lines = []) });
      else lines.push({ line: scanner.line, key, words });
    }
  }

  private section(name: string): Block {
    const section = this.sections.get(name);
    if (!section) throw this.scanner.error(`the file ends without a ${name} section`);
    return section;
  }

  private readAngleUnit(): number {
    const stated = this.sections.get(':units')?.lines.find(({ key }) => key === 'angle');
    const [unit = ''] = stated?.words ?? ['deg'];
    if (!/^(deg|rad)/i.test(unit)) throw this.scanner.error(`the angle unit ${quote(unit)} is unknown`, stated?.line);
    return /^deg/i.test(unit) ? DEGREE : 1;
  }

  private readBoneData({ lines }: Block): void {
    let start = 0;
    for (const [index, { key, line }] of lines.entries()) {
      if (key !== 'end') continue;
      const bone = { name: 'bone', line: lines[start].line, lines: lines.slice(start, index) };
      const [name = ''] = this.field(bone, 'name').words;
      if (this.definitions.has(name.toLowerCase())) throw this.scanner.error(`${quote(name)} is defined twice`, line);
      this.definitions.set(name.toLowerCase(), { ...bone, name });
      start = index + 1;
    }
  }

  private readHierarchy({ lines }: Block): void {
    for (const { key, words, line } of lines) {
      if (key === 'begin' || key === 'end') continue;
      const siblings = this.children.get(key) ?? [];
      for (const word of words) siblings.push({ name: word.toLowerCase(), line });
      this.children.set(key, siblings);
    }
  }

  private addRoot(root: Block): void {
    const [position, orientation, axis] = ['position', 'orientation', 'axis'].map((key) => optional(root, key));
    const offset = new Vec3().load(position ? this.numbers(position, 3) : [0, 0, 0]);
    const before = orientation && this.rotation(orientation, axis?.words[0]);
    const channels = this.addChannels('root', this.field(root, 'order'));
    this.addChildren('root', this.add({ name: 'root', line: root.line, parent: -1, offset, before, ...channels }));
  }

  /** Adds the bones that start at `offset` from the joint `parent`, or a tip if there are none. */
  private addChildren(parentName: string, parent: number, offset = new Vec3()): void {
    const children = this.children.get(parentName) ?? [];
    if (children.length === 0) {
      const { name, line } = this.joints[parent];
      this.add({ name: `${name} end`, line, parent, offset, shifts: [], turns: [], isTip: true });
    }
    for (const { name, line } of children) {
      const bone = this.definitions.get(name);
      if (!bone) throw this.scanner.error(`the hierarchy names ${quote(name)}, which :bonedata lacks`, line);
      if (this.bones.has(name)) throw this.scanner.error(`the hierarchy gives ${quote(name)} two parents`, line);
      const axis = optional(bone, 'axis');
      const before = axis && this.rotation(axis, axis.words[3]);
      const after = before && new Quat().copy(before).invert();
      const channels = this.addChannels(bone.name, optional(bone, 'dof'));
      const joint = this.add({ name: bone.name, line: bone.line, parent, offset, before, after, ...channels });
      const direction = new Vec3().load(this.numbers(this.field(bone, 'direction'), 3)).normalise();
      this.addChildren(name, joint, direction.scale(this.numbers(this.field(bone, 'length'), 1)[0]));
    }
  }

  private add(joint: SourceJoint): number {
    if (this.joints.length === LIMITS.joints) throw this.scanner.error(TOO_MANY_JOINTS, joint.line);
    return this.joints.push(joint) - 1;
  }

  private addChannels(name: string, freedoms: Line | undefined): Pick<SourceJoint, 'shifts' | 'turns'> {
    const shifts: Channel[] = [];
    const turns: Channel[] = [];
    const words = freedoms?.words ?? [];
    this.bones.set(name.toLowerCase(), { name, first: this.columns, count: words.length });
    for (const word of words) {
      if (!/^([tr][xyz]|l)$/i.test(word)) throw this.scanner.error(`${quote(word)} is not a freedom`, freedoms?.line);
      const column = this.columns++;
      const axis = axisNamed(word.slice(1));
      // Acclaim's turns are about fixed axes, which is the same as about moving axes in the reverse order.
      if (axis !== undefined) (/^t/i.test(word) ? shifts : turns).unshift({ axis, column });
    }
    return { shifts, turns };
  }

  /** From angles about x, y and z, which are applied about fixed axes in the given order. */
  private rotation(field: Line, order = 'xyz'): Quat {
    const angles = this.numbers(field, 3);
    return [...order].reduceRight((rotation, letter) => {
      const axis = axisNamed(letter);
      if (axis === undefined) throw this.scanner.error(`${quote(order)} is not an order such as XYZ`, field.line);
      return rotation.turn(axis, angles[axis] * this.angleUnit);
    }, new Quat());
  }

  private numbers({ words, line }: Line, count: number): number[] {
    return Array.from({ length: count }, (_, index) => this.scanner.toNumber(words[index] ?? '', line));
  }

  private field(block: Block, key: string): Line {
    const field = optional(block, key);
    if (!field) throw this.scanner.error(`${quote(block.name)} has no ${key}`, block.line);
    return field;
  }
}

const optional = ({ lines }: Block, key: string): Line | undefined => lines.find((line) => line.key === key);
