// Long sequences of starts, runs, turns and stops, stitched from short clips.
import { approach, clamp, length2, type Random } from '../../core/math/index.js';
import { CLIP_FPS, measureClip, type Clip } from '../clip.js';
import { bend, mirror, retime, stitch, trim } from '../edit.js';
import { ADVANCE, BLEND, Matcher, piecesOf, type Piece } from './matching.js';
import { isLocomotion } from './screening.js';
import { shuffle, standStill, type Gait } from './shuffle.js';

const PIECE_SECONDS = ADVANCE / CLIP_FPS;
const BLEND_SECONDS = BLEND / CLIP_FPS;
/** In m/s. Slower clips are walks. */
const RUNNING = 2;
/** In m/s. Slower than this, people drag their feet and linger on one, and what is stitched from that trips a body up. */
const BRISK = 0.7;
const TEMPOS = { walk: [1, 1.1], run: [0.9, 1, 1.1, 1.2] };
/** In m/s: how much faster or slower each piece is asked to be than the last was asked to be. */
const MOST_CHANGE = 0.55;
/** In m/s. A body this slow settles into standing, and so does a faster one for each piece that it has dawdled. */
const SETTLED_SPEED = 0.15;
/** In m/s. Bending a slower piece would twist its planted feet. */
const LEAST_BENT_SPEED = 0.7;
/** In rad/s, and in m/s² of sideways acceleration. */
const MOST_BEND = 0.8;
const MOST_SWERVE = 2.5;
const ORDER_SECONDS = [1.5, 4] as const;
const SHUFFLE_SECONDS = 1.25;

const STILL: Gait = { left: 0, ahead: 0, turn: 0 };
const SHUFFLES: readonly Gait[] = [-0.6, -0.3, 0, 0.3, 0.6].flatMap((left) =>
  [-1, -0.65, -0.3, 0, 0.3, 0.6].flatMap((ahead) => [-1.5, -0.7, 0, 0.7, 1.5].map((turn) => ({ left, ahead, turn }))),
);

/** The pace that is wanted at each time. Times never go back. */
export type Orders = (seconds: number) => Gait;

/** The locomotion among some clips, mirrored and re-timed, with standing and shuffling. */
export class Repertoire {
  private readonly matcher: Matcher;

  constructor(clips: readonly Clip[]) {
    const captured = clips.filter(isLocomotion).flatMap(variantsOf);
    const byFormula = [
      standStill(PIECE_SECONDS + BLEND_SECONDS),
      ...SHUFFLES.map((pace) => shuffle(pace, SHUFFLE_SECONDS)),
    ];
    const strides = captured
      .flatMap((clip) => [clip, mirror(clip)])
      .flatMap(piecesOf)
      .filter(isBrisk);
    this.matcher = new Matcher([...byFormula.flatMap(piecesOf), ...strides]);
  }

  /** From a standstill, as near to the orders as the clips allow. */
  sequence(orders: Orders, seconds: number): Clip {
    const [standing] = this.matcher.pieces;
    let piece = standing;
    let wanted = STILL;
    let dawdled = 0;
    const parts = [partOf(piece, STILL)];
    for (let time = PIECE_SECONDS; time < seconds; time += PIECE_SECONDS) {
      const { left, ahead, turn } = orders(time);
      const { pace } = piece;
      wanted = {
        left: approach(wanted.left, left, MOST_CHANGE),
        ahead: approach(wanted.ahead, ahead, MOST_CHANGE),
        turn,
      };
      // Matching would rather repeat the last moment of a stop for ever, and creep.
      dawdled = wanted.left || wanted.ahead || wanted.turn ? 0 : dawdled + 1;
      const settles = length2(pace.left, pace.ahead) < SETTLED_SPEED * dawdled;
      piece = settles ? standing : this.matcher.after(piece, wanted);
      parts.push(partOf(piece, wanted));
    }
    return { ...trim(stitch(parts, BLEND_SECONDS), 0, seconds), name: 'sequence' };
  }
}

function variantsOf(clip: Clip): Clip[] {
  const isWalk = measureClip(clip).meanSpeed < RUNNING;
  return TEMPOS[isWalk ? 'walk' : 'run'].map((tempo) => retime(clip, tempo));
}

const isBrisk = ({ pace }: Piece): boolean => pace.ahead > BRISK;

/** A piece's frames, bent by what it lacks of the wanted turn. */
function partOf({ clip, frame, pace }: Piece, wanted: Gait): Clip {
  const part = trim(clip, frame / CLIP_FPS, frame / CLIP_FPS + PIECE_SECONDS + BLEND_SECONDS);
  const speed = length2(pace.left, pace.ahead);
  const most = speed < LEAST_BENT_SPEED ? 0 : Math.min(MOST_BEND, MOST_SWERVE / speed);
  return bend(part, clamp(wanted.turn - pace.turn, -most, most));
}

/** A footballer's comings and goings: every few seconds it stands, shuffles, walks, backs away or runs. */
export function randomOrders(random: Random, topSpeed: number): Orders {
  const upTo = (most: number): number => random.between(-most, most);
  const forwards = (ahead: number): Gait => ({ left: 0, ahead, turn: upTo(Math.min(1.5, 4 / ahead)) });
  const stand = (): Gait => STILL;
  const step = (): Gait => ({ left: upTo(0.4), ahead: upTo(0.5), turn: upTo(2) });
  const giveWay = (): Gait => ({ left: upTo(1), ahead: random.between(-1.3, 0), turn: upTo(0.5) });
  const walk = (): Gait => forwards(Math.min(topSpeed, random.between(0.6, RUNNING)));
  const run = (): Gait => forwards(random.between(Math.min(RUNNING, topSpeed), topSpeed));
  const choices = [stand, stand, step, step, giveWay, walk, walk, run, run, run, run];

  let pace = STILL;
  let until = 0;
  return (seconds) => {
    if (seconds < until) return pace;
    until = seconds + random.between(...ORDER_SECONDS);
    return (pace = choices[random.below(choices.length)]());
  };
}
