// Biovision Hierarchy: a tree of joints, and then one row of numbers for each frame.
import { Vec3 } from '../../core/math/index.js';
import { axisNamed, DEGREE, LIMITS, sizeProblem, TOO_MANY_JOINTS } from './motion.js';
import type { Channel, Motion, SourceJoint } from './motion.js';
import { quote, Scanner } from './scanner.js';

/** Some exporters count the gaps between frames, or leave their T-pose out of the count. */
const UNDECLARED_ROWS = 1;
/** A frame time is written to a few digits, so a rate this close to a whole number is that number. */
const RATE_ROUNDING = 5e-4;

export function parseBvh(text: string, file: string, fpsOverride?: number): Motion {
  const scanner = new Scanner(text, file);
  const { joints, columns } = new Hierarchy(scanner);
  const declared = numberAfter(scanner, /frames[ \t]*:?/iy, 'Frames:');
  if (!Number.isInteger(declared) || declared < 1) throw scanner.error(`the file declares ${declared} frames`);
  const frameTime = numberAfter(scanner, /frame[ \t]*time[ \t]*:?/iy, 'Frame Time:');
  const fps = fpsOverride ?? rateOf(frameTime);
  const problem = sizeProblem(declared, columns, fps);
  if (problem) throw scanner.error(problem);

  const values = readRows(scanner, declared, columns);
  const frames = values.length / columns;
  const notes = frames > declared ? [`The header declares ${declared} frames, and ${frames} were read.`] : [];
  const placed = joints.map((joint) => withoutRepeatedOffset(joint, values, columns));
  return { file, skeletonFile: file, joints: placed, frames, fps, values, columns, angleUnit: DEGREE, notes };
}

function rateOf(frameTime: number): number {
  const whole = Math.round(1 / frameTime);
  return Math.abs(whole * frameTime - 1) < RATE_ROUNDING ? whole : 1 / frameTime;
}

function moveTo(scanner: Scanner, wanted: string): void {
  if (!scanner.advance()) throw scanner.error(`the file ends where ${wanted} should be`);
}

function expect(scanner: Scanner, pattern: RegExp, wanted: string): void {
  moveTo(scanner, wanted);
  if (!scanner.take(pattern)) throw scanner.error(`expected ${wanted}, and found ${quote(scanner.word())}`);
}

function nextNumber(scanner: Scanner): number {
  moveTo(scanner, 'a number');
  return scanner.number();
}

function numberAfter(scanner: Scanner, pattern: RegExp, label: string): number {
  expect(scanner, pattern, `"${label}"`);
  return nextNumber(scanner);
}

class Hierarchy {
  readonly joints: SourceJoint[] = [];
  columns = 0;

  constructor(private readonly scanner: Scanner) {
    while (scanner.advance() && scanner.take(/#[^\r\n]*/y));
    expect(scanner, /hierarchy\b/iy, '"HIERARCHY"');
    expect(scanner, /root\b/iy, '"ROOT"');
    this.readJoint(-1, this.readName());
    if (this.columns === 0) throw scanner.error('no joint has any channels');
    if (scanner.advance() && scanner.take(/root\b/iy)) throw scanner.error('the file holds a second skeleton');
    expect(scanner, /motion\b/iy, '"MOTION"');
  }

  /** A name may hold spaces, and its brace may be on the same line. */
  private readName(): string {
    return this.scanner.take(/[^\r\n{]*/y)?.trim() ?? '';
  }

  private readJoint(parent: number, name: string, isTip = false): void {
    const { scanner, joints } = this;
    if (joints.length === LIMITS.joints) throw scanner.error(TOO_MANY_JOINTS);
    const joint = { name, line: scanner.line, parent, offset: new Vec3(), shifts: [], turns: [], isTip };
    const index = joints.push(joint) - 1;
    let hasOffset = false;
    expect(scanner, /\{/y, '"{"');
    for (;;) {
      moveTo(scanner, `the "}" of ${quote(name)}`);
      if (scanner.take(/\}/y)) break;
      if (scanner.take(/offset\b/iy)) {
        joint.offset.set(nextNumber(scanner), nextNumber(scanner), nextNumber(scanner));
        hasOffset = true;
      } else if (scanner.take(/channels\b/iy)) this.readChannels(joint);
      else if (scanner.take(/joint\b/iy)) this.readJoint(index, this.readName());
      else if (scanner.take(/end\b[^\r\n{]*/iy)) this.readJoint(index, `${name} end`, true);
      else throw scanner.error(`expected OFFSET, CHANNELS, JOINT, End Site or "}", and found ${quote(scanner.word())}`);
    }
    if (!hasOffset) throw scanner.error(`the joint ${quote(name)} has no OFFSET`, joint.line);
  }

  private readChannels({ shifts, turns }: { shifts: Channel[]; turns: Channel[] }): void {
    const { scanner } = this;
    for (let left = nextNumber(scanner); left > 0; left--) {
      moveTo(scanner, 'a channel');
      const word = scanner.word();
      const axis = axisNamed(word[0]);
      const kind = word.slice(1).toLowerCase();
      if (axis === undefined || !['position', 'rotation', 'scale'].includes(kind)) {
        throw scanner.error(`expected a channel such as Xrotation, and found ${quote(word)}`);
      }
      if (kind !== 'scale') (kind === 'position' ? shifts : turns).push({ axis, column: this.columns });
      this.columns++;
    }
  }
}

function readRows(scanner: Scanner, declared: number, columns: number): Float32Array {
  const values = new Float32Array((declared + UNDECLARED_ROWS) * columns);
  let rows = 0;
  for (; scanner.advance(); rows++) {
    if (rows === declared + UNDECLARED_ROWS) throw scanner.error(`more rows follow than the ${declared} declared`);
    const count = scanner.row(values, rows * columns, columns);
    if (count === columns) continue;
    const { line } = scanner;
    const cutShort = count < columns && !scanner.advance() ? ': the file is truncated' : '';
    throw scanner.error(
      `frame ${rows + 1} has ${count} numbers for the skeleton's ${columns} channels${cutShort}`,
      line,
    );
  }
  if (rows < declared) throw scanner.error(`the file is truncated: it ends after ${rows} of ${declared} frames`);
  return values.subarray(0, rows * columns);
}

/**
 * Most tools write a joint's whole position in its channels, which then replaces its offset. Some write only its
 * movement from there, which shows as values nearer to zero than to the offset.
 */
function withoutRepeatedOffset(joint: SourceJoint, values: Float32Array, columns: number): SourceJoint {
  const offset = [0, 0, 0];
  joint.offset.store(offset);
  let nearerToOffset = 0;
  for (const { axis, column } of joint.shifts) {
    for (let at = column; at < values.length; at += columns) {
      nearerToOffset += values[at] ** 2 - (values[at] - offset[axis]) ** 2;
    }
  }
  if (nearerToOffset <= 0) return joint;
  for (const { axis } of joint.shifts) offset[axis] = 0;
  return { ...joint, offset: new Vec3().load(offset) };
}
