import { FORMATIONS } from '../../rules/formations.js';
import { kickOffPose } from '../../rules/referee.js';
import { defineTask, type Start } from '../../../../training/tasks/task.js';
import { kickOff, looseBall } from '../starts.js';
import { resultMetrics } from '../../../../training/tasks/whole-match.js';
import { contest } from './features.js';
import { scrimmageArena, type Scrimmage } from './game.js';
import * as rewards from '../rewards.js';

/** Each side's first player stands where it would at a kick-off of two a side, so that a duel can practise those. */
const faceOff: Start<Scrimmage> = (game, random) => {
  game.teams.forEach((size, team) => {
    if (size > 0) game.placePlayer(team * game.teams[0], kickOffPose(game.pitch, team, FORMATIONS[2][0], random));
  });
};

/** Every player is told to shoot, and a copy of that drill's encoder learns in matches. The action is the joints'. */
export const scrimmage = defineTask<Scrimmage>({
  about: 'Win the ball and score, against others who try the same',
  arena: scrimmageArena,
  starts: { kickOff, faceOff, looseBall },
  rewards,
  features: { contest },
  encoder: 'shoot',
  defaults: {
    options: { seconds: 30 },
    starts: { kickOff: 1, looseBall: 2 },
    rewards: { strike: 2, prospect: 1, reach: 0.06, fall: -0.8 },
  },
  terminated: () => false,
  metrics: resultMetrics,
});
