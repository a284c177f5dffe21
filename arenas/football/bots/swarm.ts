// A yardstick at the level `drill`. A team whose roles and passes are worth anything beats it.
import type { Bot } from '../../../agents/bot.js';

export const level = 'drill';

/** Tells every player to shoot. */
export default (): Bot => ({ act: (players) => players.map(() => ({ drill: 'shoot' })) });
