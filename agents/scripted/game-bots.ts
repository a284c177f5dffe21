// The bots that a game's manifest names. They play on the match's own thread.
import type { AgentFactory } from '../agent.js';
import { observationsIn, type Bot, type CreateAgent } from '../bot.js';
import { Debug } from '../debug.js';
import type { GameBot } from '../games/game.js';
import { loadPart, manifestOf } from '../games/registry.js';
import { layoutAt } from '../levels/choice.js';
import { controllerFor } from '../levels/controller.js';
import type { Controller } from '../levels/level.js';
import { readActions } from '../read-actions.js';
import { idle, random } from './basic.js';

/** An arena's scripted bots, by name. */
export const scriptedBots = (arenaId: string): Record<string, GameBot> => ({
  idle: { flat: true, load: () => idle },
  random: { flat: true, load: () => random },
  ...manifestOf(arenaId)?.bots,
});

export function scriptedHash(arenaId: string, name: string): string {
  const { revision } = scriptedBots(arenaId)[name];
  return revision ? `built-in:${name}@${revision}` : `built-in:${name}`;
}

export async function loadScripted(arenaId: string, name: string): Promise<AgentFactory> {
  const bot = scriptedBots(arenaId)[name];
  const what = `The bot ${name}`;
  if (bot.flat) return loadPart(what, 'function', bot.load);
  return withNamedFields(await loadPart(what, 'function', bot.load), bot.level);
}

/** Seats a bot that is written as one in a file of its own is. */
const withNamedFields =
  (createBot: CreateAgent, level?: string): AgentFactory =>
  (seat) => {
    const action = layoutAt(seat, level);
    const given = new Float32Array(seat.players * action.size);
    const debug = new Debug();
    let bot: Bot;
    let controller: Controller | undefined;
    return {
      get loadout() {
        return bot.loadout;
      },
      async start() {
        bot = await createBot({ ...seat, action, debug });
        controller = await controllerFor(seat, level);
      },
      intents: () => controller?.intents?.(),
      orders: () => controller?.orders?.(),
      takeMarks: () => debug.take(),
      async act(observations, actions) {
        readActions(await bot.act(observationsIn(observations, seat.observation)), action, given.fill(0));
        return controller ? controller(observations, given, actions) : actions.set(given);
      },
    };
  };
