// Acclaim Motion Capture: numbered frames, each with a line of values for every bone of an ASF skeleton.
import type { Asf, BoneColumns } from './asf.js';
import { DEGREE, sizeProblem, type Motion } from './motion.js';
import { quote, Scanner } from './scanner.js';

/** Few AMC files state a rate. This is the usual one at CMU and in HDM05. */
const USUAL_FPS = 120;
export const ASSUMED_FPS = `No frame rate is stated, so ${USUAL_FPS} a second is assumed. For another, give --fps to "touchline mocap".`;
const FRAME_NUMBER = /^\d+$/;

interface Header {
  angleUnit: number;
  fps?: number;
  /** Every frame lists every bone that can move. */
  fullySpecified: boolean;
}

export function parseAmc(text: string, file: string, skeleton: Asf, fpsOverride?: number): Motion {
  const scanner = new Scanner(text, file);
  const header = readHeader(scanner, skeleton);
  const fps = fpsOverride ?? header.fps ?? USUAL_FPS;
  const notes = (fpsOverride ?? header.fps) === undefined ? [ASSUMED_FPS] : [];
  const { joints, columns } = skeleton;
  const { values, frames } = new Frames(scanner, skeleton, { ...header, fps });
  const { angleUnit } = header;
  return { file, skeletonFile: skeleton.file, joints, frames, fps, values, columns, angleUnit, notes };
}

function readHeader(scanner: Scanner, { angleUnit }: Asf): Header {
  const header: Header = { angleUnit, fullySpecified: false };
  while (scanner.advance()) {
    const line = scanner.take(/[#:][^\r\n]*/y);
    if (line === undefined) return header;
    const [keyword, value = ''] = line.toUpperCase().split(/\s+/, 2);
    if (keyword === ':DEGREES') header.angleUnit = DEGREE;
    if (keyword === ':RADIANS') header.angleUnit = 1;
    if (keyword === ':FULLY-SPECIFIED') header.fullySpecified = true;
    if (keyword === ':SAMPLES-PER-SECOND') header.fps = scanner.toNumber(value);
  }
  throw scanner.error('the file ends before its first frame');
}

class Frames {
  values = new Float32Array(0);
  frames = 0;
  private number = 0;
  private line = 0;
  /** The bones that a frame must list, and the last frame in which each bone, by its first column, was listed. */
  private expected: readonly BoneColumns[];
  private readonly listedIn: Int32Array;

  constructor(
    private readonly scanner: Scanner,
    private readonly skeleton: Asf,
    private readonly header: Required<Header>,
  ) {
    this.expected = [...skeleton.bones.values()].filter(({ count }) => count > 0);
    this.listedIn = new Int32Array(skeleton.columns);
    while (scanner.advance()) {
      const word = scanner.word();
      const bone = skeleton.bones.get(word) ?? skeleton.bones.get(word.toLowerCase());
      if (bone && this.frames > 0) this.readBone(bone);
      else if (word.startsWith('#')) scanner.restOfLine();
      else if (FRAME_NUMBER.test(word)) this.startFrame(Number(word));
      else if (this.frames === 0) throw scanner.error(`expected a frame number, and found ${quote(word)}`);
      else throw scanner.error(`${skeleton.file} has no bone ${quote(word)}${this.truncation()}`);
    }
    this.endFrame();
    this.values = this.values.subarray(0, this.frames * skeleton.columns);
  }

  private startFrame(number: number): void {
    const { scanner, skeleton } = this;
    if (this.frames > 0) {
      if (number !== this.number + 1) throw scanner.error(`frame ${number} follows frame ${this.number}`);
      this.endFrame();
    }
    this.number = number;
    this.line = scanner.line;
    const problem = sizeProblem(++this.frames, skeleton.columns, this.header.fps);
    if (problem) throw scanner.error(problem);
    if (this.frames * skeleton.columns <= this.values.length) return;
    const grown = new Float32Array(2 * this.frames * skeleton.columns);
    grown.set(this.values);
    this.values = grown;
  }

  private readBone({ name, first, count }: BoneColumns): void {
    const { scanner, skeleton, frames } = this;
    const found = scanner.row(this.values, (frames - 1) * skeleton.columns + first, count);
    if (found !== count) {
      const cause = `${quote(name)} has ${found} numbers, and ${skeleton.file} gives it ${count}`;
      const { line } = scanner;
      throw scanner.error(cause + (found < count ? this.truncation() : ''), line);
    }
    if (count === 0) return;
    if (this.listedIn[first] === frames) throw scanner.error(`frame ${this.number} lists ${quote(name)} twice`);
    this.listedIn[first] = frames;
  }

  private endFrame(): void {
    const isListed = ({ first }: BoneColumns): boolean => this.listedIn[first] === this.frames;
    if (this.frames === 1 && !this.header.fullySpecified) {
      this.expected = this.expected.filter((bone) => bone.name === 'root' || isListed(bone));
    }
    const missing = this.expected.find((bone) => !isListed(bone));
    if (!missing) return;
    throw this.scanner.error(`frame ${this.number} lacks ${quote(missing.name)}${this.truncation()}`, this.line);
  }

  private truncation(): string {
    const { line } = this.scanner;
    const ended = !this.scanner.advance();
    this.scanner.line = line;
    return ended ? ': the file is truncated' : '';
  }
}
