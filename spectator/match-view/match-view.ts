import type { Screen } from '../../core/arena.js';
import type { MatchDescription } from '../../server/wire.js';
import { element } from '../dom.js';
import { SceneView } from '../scene/scene-view.js';
import { CameraPicker } from './camera-picker.js';
import { Intents } from './intents.js';
import { Markers } from './markers.js';
import type { Moment } from './frame-buffer.js';
import { Scoreboard } from './scoreboard.js';
import { Screens } from './screens.js';
import './match-view.css';
import { TimingScreen } from './timing-screen.js';

/** Says what to draw, given the seconds since it was last asked. While `running`, it is asked at every refresh. */
export type FrameSource = (seconds: number) => { readonly moment: Moment; readonly running: boolean };

/** Lies over the picture, and is told of each moment once the scene is drawn. */
export interface Layer {
  readonly element: HTMLElement;
  show(moment: Moment): void;
}

/** The picture and all that lies over it, for live matches and recordings alike. It draws only when woken. */
export class MatchView {
  /** The corner for a way out. */
  readonly corner = element('nav', 'corner');
  /** The strip along the bottom, for controls. */
  readonly footer = element('footer');
  readonly stage: SceneView;
  private readonly overlay = element('div', 'overlay');
  private readonly cameras: CameraPicker;
  private readonly scoreboard?: Scoreboard;
  private readonly markers?: Markers;
  private timing?: TimingScreen;
  private screens?: Screens;
  private intents?: Intents;
  private readonly layers: Layer[] = [];
  private request?: number;
  private drawnAt?: number;
  private sized = false;

  constructor(
    parent: HTMLElement,
    private readonly view: MatchDescription,
    private readonly frameSource: FrameSource,
    private readonly signal: AbortSignal,
    /** For a video. The scene then has so many pixels, and is drawn only by `paint`. */
    filmed?: { readonly width: number; readonly height: number },
  ) {
    signal.throwIfAborted();
    const stage = (this.stage = new SceneView(view, this.wake));
    this.cameras = new CameraPicker(stage.director, stage.players.length, this.wake, signal);
    if (view.agents.length > 0) {
      this.scoreboard = new Scoreboard(view);
      this.markers = new Markers(view, stage);
    }
    const heading = this.scoreboard?.element ?? element('h1', 'caption name', view.title);
    const header = element('header', {}, this.corner, heading, this.cameras.element);
    const layers = [stage.canvas, this.markers?.element, this.scoreboard?.banner, header, this.footer, this.overlay];
    const root = parent.appendChild(element('div', 'match-view', ...layers));
    // A click leaves the focus where it was, so that Space goes on pausing or shooting.
    root.addEventListener(
      'mousedown',
      (event) => (event.target as Element).closest('button') && event.preventDefault(),
    );

    const observer = new ResizeObserver(([{ contentRect }]) => this.resize(contentRect));
    if (filmed) stage.resize(filmed.width, filmed.height, 1);
    else observer.observe(root);
    signal.addEventListener('abort', () => {
      observer.disconnect();
      stage.dispose();
      root.remove();
    });
  }

  readonly wake = (): void => {
    this.request ??= requestAnimationFrame((now) => this.draw(now));
  };

  /** Lays a notice over the picture, or takes it away. */
  cover(notice?: HTMLElement): void {
    if (!notice?.isConnected) this.overlay.replaceChildren(notice ?? '');
  }

  addLayer(layer: Layer): void {
    this.layers.push(layer);
    this.stage.canvas.after(layer.element);
    this.wake();
  }

  /** Marks a player as the viewer's own, whom the chase camera then follows. */
  drive(player: number): void {
    this.markers?.highlight(player);
    this.stage.director.drive(player);
    this.wake();
  }

  chase(): void {
    if (this.stage.players.length > 0) this.stage.director.mode = 'chase';
  }

  private openTiming(): TimingScreen {
    const screen = new TimingScreen(this.view, this.stage, this.wake);
    this.corner.parentElement!.append(screen.element);
    this.stage.director.keepsUp = true;
    this.chase();
    return screen;
  }

  private openScreens(first: readonly Screen[]): Screens {
    const screens = new Screens(first, this.wake);
    this.stage.canvas.after(screens.element);
    this.markers?.element.remove();
    this.cameras.element.replaceWith(screens.picker);
    return screens;
  }

  private openIntents(): Intents {
    const intents = new Intents(this.view, this.stage, this.wake, this.signal);
    this.stage.canvas.after(intents.element);
    this.cameras.element.append(intents.toggle);
    return intents;
  }

  private resize({ width, height }: DOMRectReadOnly): void {
    this.sized = width > 0 && height > 0;
    if (this.sized) this.stage.resize(width, height);
    this.wake();
  }

  private draw(now: number): void {
    const seconds = (now - (this.drawnAt ?? now)) / 1000;
    this.request = this.drawnAt = undefined;
    if (this.signal.aborted || !this.sized) return;
    if (!this.paint(seconds)) return;
    this.drawnAt = now;
    this.wake();
  }

  /** Draws the picture that comes so many seconds after the last. Returns whether the next would differ. */
  paint(seconds: number): boolean {
    const { moment, running } = this.frameSource(seconds);
    if (moment.history) (this.timing ??= this.openTiming()).show(moment, moment.history);
    const { screens } = moment.from;
    if (screens) (this.screens ??= this.openScreens(screens)).show(screens);
    const cameraMoving = !screens && this.stage.draw(moment, seconds);
    this.markers?.update(moment.from.captions);
    if (moment.from.intents) this.intents ??= this.openIntents();
    this.intents?.show(moment.from.intents);
    for (const layer of this.layers) layer.show(moment);
    this.scoreboard?.show(moment);
    this.cameras.update();
    return running || cameraMoving;
  }
}
