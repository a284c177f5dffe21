import { Vector3, type PerspectiveCamera } from 'three';
import type { Mark, Place } from '../../agents/debug.js';
import type { MatchDescription } from '../../server/wire.js';
import { element, svg } from '../dom.js';
import type { Moment } from '../match-view/frame-buffer.js';
import type { Layer } from '../match-view/match-view.js';
import type { SceneView } from '../scene/scene-view.js';
import type { BotMarks } from './marks.js';
import './inspect.css';

const UP = new Vector3(0, 1, 0);
/** In metres ahead of the camera. A line is cut where it comes nearer. */
const NEAREST = 0.1;

/** What the bots drew at the step that is shown, over the picture. */
export class Drawings implements Layer {
  readonly element = element('div', 'drawings');
  private readonly sheet = this.element.appendChild(svg('svg', { width: '100%', height: '100%' }));

  constructor(
    private readonly bots: readonly BotMarks[],
    private readonly view: MatchDescription,
    private readonly stage: SceneView,
  ) {}

  show({ from: { step } }: Moment): void {
    if (this.element.hidden) return;
    const { clientWidth, clientHeight } = this.element;
    const lens = new Lens(this.stage.director.camera, clientWidth, clientHeight);
    const shapes = this.bots.flatMap((marks) =>
      marks.drawnAt(step).flatMap((mark) => {
        const drawn = shapeOf(mark, (place) => lens.seen(this.inTheWorld(place, marks, mark)), lens);
        // A colour that the browser does not know leaves the team's in place.
        for (const colour of [this.view.scene.teamColours[marks.bot.team], mark.colour])
          if (colour) drawn?.style.setProperty('color', colour);
        return drawn ?? [];
      }),
    );
    this.sheet.replaceChildren(...shapes);
  }

  /** A player's frame is level: it turns with the body about the vertical alone. */
  private inTheWorld(place: Place, { bot }: BotMarks, { player }: Mark): Vector3 {
    const point = place.length > 2 ? new Vector3().fromArray(place) : new Vector3(place[0], 0, place[1]);
    const body = player === undefined ? undefined : this.stage.players[bot.firstPlayer + player];
    const { teamFrames } = this.view.scene;
    if (!body) return point.applyAxisAngle(UP, teamFrames?.[bot.team] === -1 ? Math.PI : 0);
    const { position, quaternion } = body;
    // A game with team frames is played on a flat field, from which its heights are measured.
    const origin = { x: position.x, y: teamFrames ? 0 : position.y, z: position.z };
    return point.applyAxisAngle(UP, 2 * Math.atan2(quaternion.y, quaternion.w)).add(origin);
  }
}

class Lens {
  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly width: number,
    private readonly height: number,
  ) {}

  /** In the camera's frame, which looks along -z. */
  seen(point: Vector3): Vector3 {
    return point.applyMatrix4(this.camera.matrixWorldInverse);
  }

  pixelOf(seen: Vector3): [x: number, y: number] {
    const { x, y } = seen.clone().applyMatrix4(this.camera.projectionMatrix);
    return [Math.round((5 + 5 * x) * this.width) / 10, Math.round((5 - 5 * y) * this.height) / 10];
  }
}

const isAhead = ({ z }: Vector3): boolean => z <= -NEAREST;

function shapeOf(mark: Mark, seen: (place: Place) => Vector3, lens: Lens): SVGElement | undefined {
  if ('log' in mark) return undefined;
  if ('line' in mark) {
    const points = mark.line.map(seen);
    const segments = points.slice(1).map((end, index) => segmentOf(points[index], end, lens));
    return svg('path', { d: segments.join(''), fill: 'none', stroke: 'currentColor', 'stroke-width': 2 });
  }
  const point = seen('point' in mark ? mark.point : mark.at);
  if (!isAhead(point)) return undefined;
  const [x, y] = lens.pixelOf(point);
  const paint = { fill: 'currentColor', stroke: 'black', 'paint-order': 'stroke' };
  if ('point' in mark) return svg('circle', { cx: x, cy: y, r: 4.5, ...paint, 'stroke-width': 2 });
  return svg('text', { x, y: y - 8, 'text-anchor': 'middle', ...paint, 'stroke-width': 3 }, mark.label);
}

/** The part of a line that is ahead of the camera, as an SVG path. */
function segmentOf(start: Vector3, end: Vector3, lens: Lens): string {
  if (!isAhead(start) && !isAhead(end)) return '';
  const cut = (point: Vector3): Vector3 =>
    isAhead(point) ? point : start.clone().lerp(end, (start.z + NEAREST) / (start.z - end.z));
  return `M${lens.pixelOf(cut(start))}L${lens.pixelOf(cut(end))}`;
}
