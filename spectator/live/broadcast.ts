import type { Frame, MatchDescription, ServerMessages } from '../../server/wire.js';
import { pageOf } from '../addresses.js';
import { element, failure, link, lobbyLink, notice } from '../dom.js';
import { FrameBuffer } from '../match-view/frame-buffer.js';
import { MatchView } from '../match-view/match-view.js';
import { resultCard } from '../match-view/result-card.js';
import { saveLink } from '../recording/save-link.js';
import { guardExit, type Question } from '../router.js';
import { Connection, type Listener } from './connection.js';
import { countdown } from './countdown.js';
import { HumanPlayer } from './driver.js';
import { linkForFriend, playAgainButton } from './hosting.js';
import { askToLeave } from './leaving.js';
import { LiveClock } from './live-clock.js';
import './live.css';
import { keptFor } from './tokens.js';

const FRAMES_KEPT = 64;
const IF_LEFT = {
  forfeit: 'You would forfeit it, whatever the score. It goes on while you decide.',
  withdrawal: 'You are its host, so it would be withdrawn.',
  vacancy: 'Your seat would be open to others again.',
};

const now = (): number => performance.now() / 1000;

/** A live match on the page: what to do with each of the room's messages. */
export class Broadcast implements Listener {
  readonly connection: Connection;
  private readonly overlay = element('div');
  private readonly frameBuffer = new FrameBuffer(FRAMES_KEPT);
  private readonly clock = new LiveClock();
  private readonly ending = new AbortController();
  /** Fires when the match is over, or the visitor has left. */
  private readonly over: AbortSignal;
  private match?: MatchDescription;
  private matchView?: MatchView;
  private seat?: { team: number; players: number; actionSize: number };
  private driver?: HumanPlayer;
  private countdown?: HTMLElement;
  /** Once it is clear that nothing can be drawn. */
  private blind = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly roomId: string,
    private readonly signal: AbortSignal,
  ) {
    this.over = AbortSignal.any([signal, this.ending.signal]);
    this.connection = new Connection(roomId, this, signal);
    root.append(this.overlay);
    this.say(notice('Joining the match…'));
    guardExit(() => this.questionBeforeLeaving(), this.over);
  }

  say(message?: HTMLElement): void {
    if (!this.blind) this.overlay.replaceChildren(message ?? '');
  }

  /** Gives the keys back to the page, and lets the visitor go without asking. */
  end(): void {
    this.ending.abort();
    this.countdown?.remove();
    this.matchView?.footer.replaceChildren();
  }

  trouble(reason?: string): void {
    if (reason) return this.say(failure('Reconnecting…', reason));
    const invitation = keptFor(this.roomId).hosted?.invitation;
    const waiting = element('p', 'muted', 'The match starts once every seat is taken and the bots are ready.');
    const friend = invitation ? linkForFriend(invitation) : [];
    this.say(this.matchView ? undefined : notice('Waiting for kick-off', waiting, ...friend, lobbyLink()));
  }

  view(view: MatchDescription): void {
    this.match = view;
  }

  frame(frame: Frame): void {
    if (frame.step <= (this.frameBuffer.last?.step ?? -1)) return;
    const view = this.match!;
    this.frameBuffer.add(frame);
    if (frame.step === 0 && view.countdown) this.countdown = countdown(view.countdown);
    else this.noteArrival(frame.step);
    if (!this.matchView && !this.blind) this.open(view);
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
    this.end();
    const again = playAgainButton(this.roomId, this.signal);
    const watch = link(pageOf('recording', recordingId), again ? 'button' : 'button primary', 'Watch the replay');
    const maps = link(pageOf('result', recordingId), 'button', 'Maps');
    const save = saveLink(recordingId, result, replay);
    this.overlay.replaceChildren(resultCard(result, this.match, again, watch, maps, save, lobbyLink()));
  }

  cancelled({ reason }: ServerMessages['cancelled']): void {
    this.end();
    this.say(failure('The match was cancelled', reason));
  }

  /** There is none for a visitor whose leaving changes nothing. */
  private questionBeforeLeaving(): Question | undefined {
    const { token, hosted, hostKey } = keptFor(this.roomId);
    const hasStarted = Boolean(this.seat ?? this.match);
    if (!token && (hasStarted || !hostKey)) return undefined;
    return () => askToLeave(this.root, IF_LEFT[hasStarted ? 'forfeit' : hosted ? 'withdrawal' : 'vacancy'], this.over);
  }

  private noteArrival(step: number): void {
    // The wait for the first step must not count towards the pace of the match.
    if (this.countdown) this.clock.arrived(0, now() - step * this.match!.stepSeconds);
    this.countdown?.remove();
    this.countdown = undefined;
    this.clock.arrived(step, now());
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
    this.root.append(this.countdown ?? '');
    this.say();
    this.seatDriver();
  }

  /** The seat and the first frame may come in either order. */
  private seatDriver(): void {
    if (this.seat && this.matchView)
      this.driver ??= new HumanPlayer(this.match!, this.seat.team, this.matchView, this.over);
  }

  private noActions(): number[][] {
    const { players, actionSize } = this.seat!;
    return Array.from({ length: players }, () => Array<number>(actionSize).fill(0));
  }
}
