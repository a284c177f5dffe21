import { isDeepStrictEqual } from 'node:util';
import { Forfeit, type Agent, type Seat } from '../../agents/agent.js';
import { layoutAt } from '../../agents/levels/choice.js';
import { loadAgent } from '../../agents/load.js';
import { shareSeat } from '../../agents/mixed.js';
import { resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import { shareable } from '../../agents/shareable.js';
import { messageOf } from '../../core/errors.js';
import { hidePaths } from '../../core/node/host-paths.js';
import { floatsOf, pack } from '../../core/message-pack.js';
import { decodeReplay, encodeReplay } from '../match/replay.js';
import { headlineOf } from '../match/result.js';
import { logOf, recordsOf, StintRecorder } from '../match/stint-recorder.js';
import { stintsOf } from '../match/stints.js';
import type { ClientMessages, ServerMessages } from '../wire.js';

type Question = ServerMessages['question'];
type Answer = Partial<ClientMessages['answer']>;

interface Seated {
  readonly seat: Seat;
  readonly agent: Agent;
  readonly recorder: StintRecorder;
}

/** Answers a room's questions with a local bot, or with several that share the side. */
export class Respondent {
  /** A fault's stack and last words, which the server is not sent. */
  details = '';
  private spec?: AgentSpec;
  private readonly bots: Seated[] = [];
  private seat!: Seat;
  private teams?: readonly number[];
  private step = 0;
  private closed = false;
  private last?: { turn: number; answer: Promise<Uint8Array> };

  constructor(private readonly label: string) {}

  /** After a reconnection the room asks again, and the bot must not think twice about one step. */
  answer(question: Question): Promise<Uint8Array> {
    const { last } = this;
    if (last && question.turn <= last.turn) return last.answer;
    const answer = last ? last.answer.then(() => this.think(question)) : this.think(question);
    this.last = { turn: question.turn, answer };
    return answer;
  }

  /** Returns the bot's log. */
  async close(): Promise<string | undefined> {
    this.closed = true;
    await Promise.all(this.bots.map(({ agent }) => agent.close?.()));
    return this.bots.flatMap(({ agent, recorder }) => logOf(agent, recorder) ?? []).join('\n') || undefined;
  }

  /** The server's replay, with what only this machine knows: the bot's orders, and what it drew and logged. */
  completed(bytes: Uint8Array): Uint8Array {
    const { teams, seat } = this;
    const recorders = this.bots.map(({ recorder }) => recorder);
    if (!teams || (recorders.length < 2 && !recorders.some(({ hasNews }) => hasNews))) return bytes;
    const replay = decodeReplay(bytes);
    this.step = replay.steps;
    const others = stintsOf(replay, teams).filter(
      ({ team, firstStep }) => team !== seat.team || firstStep < recorders[0].firstStep,
    );
    return encodeReplay({ ...replay, ...recordsOf(recorders, { stints: others, debug: replay.debug }) });
  }

  private async think({ turn, step = 0, seat, teams, observations }: Question): Promise<Uint8Array> {
    this.step = step;
    try {
      return pack({ turn, ...(await (seat ? this.sitDown(seat, teams) : this.act(floatsOf(observations!)))) });
    } catch (error) {
      for (const { agent, recorder } of this.bots) recorder.takeMarks(agent);
      const message = this.spec ? shareable(messageOf(error), this.spec) : hidePaths(messageOf(error));
      const headline = headlineOf(message);
      this.details = message.slice(headline.length);
      return pack({ turn, error: headline, status: error instanceof Forfeit ? error.status : 'crashed' });
    }
  }

  private async sitDown(whole: Seat, teams?: readonly number[]): Promise<Answer> {
    this.spec = await resolveAgent(this.label, whole);
    const shares = shareSeat(this.spec, whole);
    const factories = await Promise.all(shares.map(({ bot }) => loadAgent(bot, whole.arena)));
    if (this.closed) return {};
    [this.seat, this.teams] = [whole, teams];
    const before = (teams ?? []).slice(0, whole.team).reduce((sum, players) => sum + players, 0);
    shares.forEach(({ bot, seat }, index) => {
      const recorder = new StintRecorder(bot, seat, before + (seat.firstPlayer ?? 0), () => this.step);
      this.bots.push({ seat, agent: factories[index](seat), recorder });
    });
    await Promise.all(this.bots.map(({ agent }) => agent.start?.()));
    for (const { agent, recorder } of this.bots) recorder.started(agent);

    const { camera, level } = this.bots[0].agent;
    if (this.bots.some(({ agent }) => !isDeepStrictEqual([agent.camera, agent.level], [camera, level])))
      throw new Forfeit('invalid', 'Bots that share a remote seat need the same camera and level.');
    const chosen = this.bots.flatMap(({ agent, seat }) => agent.loadout ?? Array(seat.players).fill(seat.loadouts[0]));
    return { loadout: this.bots.some(({ agent }) => agent.loadout) ? chosen : undefined, camera, level };
  }

  private async act(observations: Float32Array): Promise<Answer> {
    const { players } = this.seat;
    const { size } = layoutAt(this.seat, this.bots[0].agent.level);
    const flat = new Float32Array(players * size);
    const acting = this.bots.map(async ({ agent, recorder, seat: { firstPlayer = 0, players: own } }) => {
      const theirs = (all: Float32Array): Float32Array =>
        all.subarray((firstPlayer * all.length) / players, ((firstPlayer + own) * all.length) / players);
      recorder.asked();
      await agent.act(theirs(observations), theirs(flat));
      recorder.answered(agent);
    });
    await Promise.all(acting);
    return { actions: Array.from({ length: players }, (_, at) => [...flat.subarray(at * size, (at + 1) * size)]) };
  }
}
