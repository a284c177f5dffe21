import type { Frame, MatchDescription, ServerMessages } from '../../server/wire.js';
import { element, failure, link, lobbyLink, notice } from '../dom.js';
import { saveLink } from '../recording/save-link.js';
import { FrameBuffer } from '../match-view/frame-buffer.js';
import { resultCard } from '../match-view/result-card.js';
import { MatchView } from '../match-view/match-view.js';
import { Connection, type Listener } from './connection.js';
import { HumanPlayer } from './driver.js';
import { LiveClock } from './live-clock.js';

const FRAMES_KEPT = 64;

const now = (): number => performance.now() / 1000;

/** A live match on the page: what to do with each of the room's messages. */
export class Broadcast implements Listener {
  readonly connection: Connection;
  private readonly overlay = element('div');
  private readonly frameBuffer = new FrameBuffer(FRAMES_KEPT);
  private readonly clock = new LiveClock();
  private match?: MatchDescription;
  private matchView?: MatchView;
  private seat?: { team: number; players: number; actionSize: number };
  private driver?: HumanPlayer;
  /** Once it is clear that nothing can be drawn. */
  private blind = false;

  constructor(
    private readonly root: HTMLElement,
    roomId: string,
    private readonly signal: AbortSignal,
  ) {
    this.connection = new Connection(roomId, this, signal);
    root.append(this.overlay);
    this.say(notice('Joining the match…'));
  }

  say(message?: HTMLElement): void {
    if (!this.blind) this.overlay.replaceChildren(message ?? '');
  }

  trouble(reason?: string): void {
    if (reason) return this.say(failure('Reconnecting…', reason));
    const waiting = element('p', 'muted', 'The match starts once every seat is taken and the bots are ready.');
    this.say(this.matchView ? undefined : notice('Waiting for kick-off', waiting, lobbyLink()));
  }

  view(view: MatchDescription): void {
    this.match = view;
  }

  frame(frame: Frame): void {
    if (frame.step <= (this.frameBuffer.last?.step ?? -1)) return;
    this.frameBuffer.add(frame);
    this.clock.arrived(frame.step, now());
    if (!this.matchView && !this.blind) this.open(this.match!);
    this.matchView?.wake();
  }

  question({ turn, seat }: ServerMessages['question']): void {
    if (!seat) return this.connection.send('answer', { turn, actions: this.driver?.actions() ?? this.noActions() });
    const [level, layout = seat.action] = Object.entries(seat.levels).at(-1) ?? [];
    this.seat = { ...seat, actionSize: layout.size };
    this.connection.send('answer', { turn, level });
    this.seatDriver();
  }

  result({ result, recordingId, replay }: ServerMessages['result']): void {
    const watch = link(`#/recording/${encodeURIComponent(recordingId)}`, 'button primary', 'Watch the replay');
    this.overlay.replaceChildren(resultCard(result, watch, saveLink(recordingId, result, replay), lobbyLink()));
    this.matchView?.footer.replaceChildren();
  }

  cancelled({ reason }: ServerMessages['cancelled']): void {
    this.say(failure('The match was cancelled', reason));
  }

  private open(view: MatchDescription): void {
    const { frameBuffer, clock } = this;
    try {
      this.matchView = new MatchView(
        this.root,
        view,
        (seconds) => {
          // Pictures are not blended, so there is nothing to gain by staying behind.
          const step = frameBuffer.last!.screens ? frameBuffer.last!.step : clock.advance(seconds, now());
          return { moment: frameBuffer.at(step), running: step < frameBuffer.last!.step };
        },
        this.signal,
      );
    } catch (error) {
      this.say(failure('This cannot be shown', error));
      this.blind = true;
      return;
    }
    this.matchView.corner.append(lobbyLink());
    this.say();
    this.seatDriver();
  }

  /** The seat and the first frame may come in either order. */
  private seatDriver(): void {
    if (this.seat && this.matchView)
      this.driver ??= new HumanPlayer(this.match!, this.seat.team, this.matchView, this.signal);
  }

  private noActions(): number[][] {
    const { players, actionSize } = this.seat!;
    return Array.from({ length: players }, () => Array<number>(actionSize).fill(0));
  }
}
