import { element, setText } from '../dom.js';
import type { History } from './frame-buffer.js';

const SIZE = { width: 640, height: 160 };
const KILOMETRES_AN_HOUR = 3.6;
/** The chart's top is a multiple of this, in m/s. */
const SCALE_STEP = 20;
const MOST_POINTS = 400;

/** A player's steps from one to another. */
export interface Stint {
  readonly player: number;
  readonly from: number;
  readonly to: number;
}

type Point = readonly [lapShare: number, speed: number];

/** Speed against the distance round the lap: the present lap, over the ghost's. */
export class SpeedTrace {
  private readonly canvas = element('canvas', { ...SIZE, role: 'img', ariaLabel: 'Speed round the lap' });
  private readonly speed = element('b');
  private readonly caption = element('span', 'muted');
  readonly element = element('figure', 'trace', element('figcaption', {}, this.speed, this.caption), this.canvas);

  show(history: History, present: Stint, ghost: Stint | undefined, colour: string, caption: string): void {
    const [own, best] = [present, ghost].map((stint) => (stint ? pointsOf(history, stint) : []));
    const speed = history.at(present.to).from.timing![present.player].speed;
    setText(this.speed, `${Math.round(KILOMETRES_AN_HOUR * speed)} km/h`);
    setText(this.caption, caption);
    const top = SCALE_STEP * (1 + Math.floor(Math.max(0, ...[...own, ...best].map(([, value]) => value)) / SCALE_STEP));
    const brush = this.canvas.getContext('2d')!;
    brush.clearRect(0, 0, SIZE.width, SIZE.height);
    for (const [points, strokeStyle] of [
      [best, '#ffffff66'],
      [own, colour],
    ] as const) {
      Object.assign(brush, { strokeStyle, lineWidth: 4, lineJoin: 'round' }).beginPath();
      for (const [share, value] of points) brush.lineTo(share * SIZE.width, (1 - value / top) * SIZE.height);
      brush.stroke();
    }
  }
}

function pointsOf(history: History, { player, from, to }: Stint): Point[] {
  const points: Point[] = [];
  const stride = Math.ceil((to - from) / MOST_POINTS) || 1;
  for (let step = Math.ceil(from); step <= to; step += stride) {
    const { lapShare, speed } = history.at(step).from.timing![player];
    // Where frames are sparse, the one before a lap's first step belongs to the lap before.
    if (points.length > 0 && lapShare < points.at(-1)![0] - 0.5) points.length = 0;
    points.push([lapShare, speed]);
  }
  return points;
}
