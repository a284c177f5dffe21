import { Box3, type Object3D, type Vector3 } from 'three';
import type { MatchDescription } from '../../server/wire.js';
import { element, setText } from '../dom.js';
import type { SceneView } from '../scene/scene-view.js';
import { project } from './projection.js';
import { inTeamColour, rosterOf } from './teams.js';

/** A ring shows where the focus is once it looks smaller than this share of the window's half height. */
const RING_BELOW = 0.045;
/** How far from the middle of the window the pointer to an unseen focus stays, where 1 is the edge. */
const EDGE = { x: 0.92, y: 0.7 };
/** The tags of more players would hide the game. */
const MAX_TAGGED = 32;
/** With more players, the tags are smaller. */
const MAX_FULL_SIZE = 10;

interface Marker {
  readonly body: Object3D;
  readonly element: HTMLElement;
  /** How far the body reaches above its origin. */
  readonly top: number;
}

/** Numbered tags above the players and a ring round the focus, at one size however far away they are. */
export class Markers {
  readonly element = element('div', { className: 'markers', ariaHidden: 'true' });
  private readonly players: Marker[];
  private readonly captions: HTMLElement[];
  private readonly focus: Marker;

  /** The stage's bodies must still be at the origin. */
  constructor(
    view: MatchDescription,
    private readonly stage: SceneView,
  ) {
    const mark = (body: Object3D, made: HTMLElement): Marker => {
      this.element.append(made);
      return { body, element: made, top: new Box3().setFromObject(body).max.y };
    };
    this.element.classList.toggle('crowded', stage.players.length > MAX_FULL_SIZE);
    this.focus = mark(stage.focus, element('i', 'marker focus'));
    this.players = rosterOf(view)
      .slice(0, stage.players.length > MAX_TAGGED ? 0 : stage.players.length)
      .map(({ team, place }, player) =>
        mark(stage.players[player], inTeamColour(element('i', 'marker player', String(place + 1)), view, team)),
      );
    this.captions = this.players.map(() => this.element.appendChild(element('i', 'marker remark')));
  }

  /** Picks out the player whom the viewer drives. */
  highlight(driven: number): void {
    this.players.forEach((marker, player) => marker.element.classList.toggle('driven', player === driven));
  }

  update(captions: readonly string[] = []): void {
    for (const [player, marker] of this.players.entries()) {
      // The body that stands for a figure is its pelvis, with about as much above it as below.
      const { position, up } = marker.body;
      const spot = project(
        position.clone().addScaledVector(up, marker.top + Math.min(0.7, position.y)),
        this.stage.director.camera,
      );
      marker.element.hidden = spot.z <= 0;
      moveTo(marker.element, spot);
      const [caption, text = ''] = [this.captions[player], captions[player]];
      setText(caption, text);
      caption.hidden = marker.element.hidden || text === '';
      if (!caption.hidden) moveTo(caption, spot);
    }
    this.updateFocus();
  }

  private updateFocus(): void {
    const { focus } = this;
    const spot = project(focus.body.position.clone(), this.stage.director.camera);
    const unseen = spot.z <= 0 || Math.max(Math.abs(spot.x), Math.abs(spot.y)) > 1;
    if (spot.z <= 0) spot.y = -Math.abs(spot.y) - EDGE.y;
    if (unseen) spot.divideScalar(Math.max(Math.abs(spot.x) / EDGE.x, Math.abs(spot.y) / EDGE.y));
    const zoom = this.stage.director.camera.projectionMatrix.elements[5];
    focus.element.hidden = !unseen && (2 * focus.top * zoom) / spot.z > RING_BELOW;
    focus.element.classList.toggle('unseen', unseen);
    moveTo(focus.element, spot);
  }
}

function moveTo(target: HTMLElement, { x, y }: Vector3): void {
  target.style.translate = `${50 + 50 * x}cqw ${50 - 50 * y}cqh`;
}
