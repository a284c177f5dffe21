import { Forfeit, type Agent, type Seat } from '../../agents/agent.js';
import { layoutAt } from '../../agents/levels/choice.js';
import { loadAgent } from '../../agents/load.js';
import { resolveAgent, type AgentSpec } from '../../agents/resolve.js';
import { shareable } from '../../agents/shareable.js';
import { messageOf } from '../../core/errors.js';
import { hidePaths } from '../../core/node/host-paths.js';
import { floatsOf, pack } from '../../core/message-pack.js';
import { headlineOf } from '../match/result.js';
import type { ClientMessages, ServerMessages } from '../wire.js';

type Question = ServerMessages['question'];

/** Answers a room's questions with a local bot. */
export class Respondent {
  /** A fault's stack and last words, which the server is not sent. */
  details = '';
  private spec?: AgentSpec;
  private agent?: Agent;
  private seat!: Seat;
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
    await this.agent?.close?.();
    return this.agent?.log?.() || undefined;
  }

  private async think({ turn, seat, observations }: Question): Promise<Uint8Array> {
    try {
      return pack({ turn, ...(await (seat ? this.sitDown(seat) : this.act(floatsOf(observations!)))) });
    } catch (error) {
      const message = this.spec ? shareable(messageOf(error), this.spec) : hidePaths(messageOf(error));
      const headline = headlineOf(message);
      this.details = message.slice(headline.length);
      return pack({ turn, error: headline, status: error instanceof Forfeit ? error.status : 'crashed' });
    }
  }

  private async sitDown(seat: Seat): Promise<Partial<ClientMessages['answer']>> {
    this.spec = await resolveAgent(this.label, seat);
    const createAgent = await loadAgent(this.spec, seat.arena);
    if (this.closed) return {};
    this.seat = seat;
    this.agent = createAgent(seat);
    await this.agent.start?.();
    return { loadout: this.agent.loadout, camera: this.agent.camera, level: this.agent.level };
  }

  private async act(observations: Float32Array): Promise<Partial<ClientMessages['answer']>> {
    const action = layoutAt(this.seat, this.agent!.level);
    const flat = new Float32Array(this.seat.players * action.size);
    await this.agent!.act(observations, flat);
    const actions = [];
    for (let at = 0; at < flat.length; at += action.size) actions.push([...flat.subarray(at, at + action.size)]);
    return { actions };
  }
}
