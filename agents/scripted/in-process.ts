import type { AgentFactory, Seat } from '../agent.js';
import { observationsIn, type Bot } from '../bot.js';
import { controllerFor, layoutAt, type Controller } from '../levels/levels.js';
import { readActions } from '../read-actions.js';

/** Seats one of our own bots that is written as a user's is, at a control level, with no process of its own. */
export const inProcess =
  (createBot: (seat: Seat) => Bot, level: string): AgentFactory =>
  (seat) => {
    const action = layoutAt(seat, level);
    const bot = createBot({ ...seat, action });
    const given = new Float32Array(seat.players * action.size);
    let controller: Controller | undefined;
    return {
      async start() {
        controller = await controllerFor(seat, { level });
      },
      intents: () => controller?.intents?.(),
      act(observations, actions) {
        readActions(bot.act(observationsIn(observations, seat.observation)), action, given.fill(0));
        return controller ? controller(observations, given, actions) : actions.set(given);
      },
    };
  };
