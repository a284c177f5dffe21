// The four drills. Each is judged by `success`, from its start `rules`.
import { drillArena } from './arena.js';
import type { DrillName } from '../../skills/names.js';
import { rigFor } from '../../../humanoid/tasks/physics.js';
import { defineTask, type Task, type Weights } from '../../../../training/tasks/task.js';
import { drill } from './features.js';
import { footwork } from './footwork.js';
import { noteMoments } from './moments.js';
import { drillOptions, type Drilling } from './options.js';
import { rewards } from './rewards.js';
import * as starts from './starts.js';

/** In metres: the mean distances that `follow` and `dribble` must stay under, and how near a kick must pass. */
const WITHIN = { follow: 1, dribble: 2, kick: 1 };
const MOST_TOUCHES = 2;

const hasGivenUp = ({ options, state }: Drilling): boolean => Boolean(options.giveUp) && state.hasFallen;

interface Rules {
  readonly about: string;
  readonly seconds: number;
  readonly weights: Weights;
  succeeded(game: Drilling): boolean;
  /** What it was judged by, in metres. */
  distance(game: Drilling): number;
  terminated?(game: Drilling): boolean;
}

function drillTask(name: DrillName, { about, seconds, weights, succeeded, distance, terminated }: Rules): Task {
  return defineTask<Drilling>({
    about,
    arena: drillArena(name, drillOptions(seconds), rigFor),
    starts: starts[name],
    rewards: { ...rewards, success: (game) => Number(succeeded(game)) },
    features: { drill, footwork },
    watch: noteMoments,
    encoder: name,
    defaults: { starts: { rules: 1 }, rewards: { down: -0.1, ...weights } },
    terminated: (game) => hasGivenUp(game) || (terminated?.(game) ?? false),
    metrics: (game) => ({
      success: Number(succeeded(game) && !hasGivenUp(game)),
      distance: distance(game),
      ...game.stats(),
    }),
  });
}

const meanDistance = ({ state: { sums } }: Drilling, of: 'player' | 'ball'): number => sums[of] / sums.steps;

export const follow = drillTask('follow', {
  about: 'Keep up with a moving point',
  seconds: 15,
  weights: { atTarget: 0.04, pace: 0.03, facing: 0.015, playerCloser: 0.3 },
  succeeded: (game) => meanDistance(game, 'player') < WITHIN.follow,
  distance: (game) => meanDistance(game, 'player'),
});

export const dribble = drillTask('dribble', {
  about: 'Keep the ball up with a moving point',
  seconds: 15,
  weights: { ballAtTarget: 0.04, ballPace: 0.02, behindBall: 0.03, watching: 0.005, approach: 0.01, ballCloser: 0.3 },
  succeeded: (game) => meanDistance(game, 'ball') < WITHIN.dribble,
  distance: (game) => meanDistance(game, 'ball'),
});

const hasFoundTarget = ({ state, touches }: Drilling): boolean =>
  state.nearest < WITHIN.kick && touches <= MOST_TOUCHES;

export const kick = drillTask('kick', {
  about: 'Kick the ball to a point, in at most two touches',
  seconds: 8,
  weights: { approach: 0.008, watching: 0.003, onCourse: 0.03, power: 0.06, success: 3 },
  succeeded: hasFoundTarget,
  distance: ({ state }) => state.nearest,
  terminated: (game) => hasFoundTarget(game) || game.touches > MOST_TOUCHES,
});

const hasScored = ({ score }: Drilling): boolean => score[0] > 0;

export const shoot = drillTask('shoot', {
  about: 'Score in an empty goal',
  seconds: 10,
  weights: { approach: 0.008, watching: 0.003, onCourse: 0.015, power: 0.06, success: 4 },
  succeeded: hasScored,
  distance: ({ state }) => state.nearest,
  terminated: ({ score }) => score[0] + score[1] > 0,
});
