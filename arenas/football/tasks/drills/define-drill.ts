import { z } from 'zod';
import type { Arena } from '../../../../core/arena.js';
import { InputError } from '../../../../core/errors.js';
import type { SceneBody } from '../../../../core/scene.js';
import { defineTask, type Reward, type Task } from '../../../../training/tasks/task.js';
import { soloRules } from '../../../humanoid/rules/arena.js';
import { physics } from '../../../humanoid/tasks/physics.js';
import { pitchOf } from '../../rules/pitch.js';
import { footballScene } from '../../rules/scene.js';
import { DRILLS, BASIC_DRILLS } from '../../rules/drill-names.js';
import { BASIC_CUES, CUES, encoderOf } from '../../skills/cues.js';
import { mapValues } from '../../../../core/records.js';
import { skillsFor } from './skills-features.js';
import { drillLayouts } from '../../skills/layout.js';
import type { Drill } from './drill.js';
import { footworkWith } from './footwork.js';
import { DrillGame, groundFor, teamsIn, type DrillOptions } from './game.js';
import { noteMoments, retryAFall } from './moments.js';
import { ORDER_TERMS, termsOf } from './orders.js';
import type { DrillStart } from './starts.js';

const TARGET: SceneBody = {
  name: 'target',
  shapes: [{ type: 'cylinder', radius: 0.25, length: 0.02, colour: '#f5d547', finish: 'glow' }],
};
const OTHER_NETWORKS = ['prior', 'decoder', 'critic', 'latent', 'normaliser'];

const seconds = z.number().min(0.1).max(60);
const callable = z.custom((given) => typeof given === 'function', 'Expected a function');
const schema = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z][\w-]*$/i, 'Expected one word')
    .refine((name) => !OTHER_NETWORKS.includes(name), 'Another part of the policy has this name'),
  about: z.string(),
  seconds,
  like: z.enum(BASIC_DRILLS).optional(),
  mates: z.array(z.enum(DRILLS)).max(10).optional(),
  opponents: z.array(z.enum(DRILLS)).max(11).optional(),
  direct: callable.optional(),
  facesBall: z.boolean().optional(),
  hasGoals: z.boolean().optional(),
  heedsBall: z.boolean(),
  heads: z.enum(['target', 'strike', 'nudge']),
  foresight: seconds.optional(),
  target: callable.optional(),
  starts: z.object({ rules: callable }).catchall(callable),
  rewards: z.record(z.string(), z.union([callable, z.looseObject({ changeIn: callable })])).optional(),
  weights: z.record(z.string(), z.number()),
  succeeded: callable,
  ended: callable.optional(),
  distance: callable,
});

const aimed =
  (start: DrillStart): DrillStart =>
  (game, random, team) => {
    start(game, random, team);
    for (const player of game.players) player.aim();
  };

/** The term for the first player alone, while it has the drill's own order. */
function whileOnDrill(term: Reward<DrillGame>): Reward<DrillGame> {
  const isOnDrill = ({ state }: DrillGame, player: number): boolean => player === 0 && !state.order;
  if (typeof term === 'function')
    return (game, player, team) => (isOnDrill(game, player) ? term(game, player, team) : 0);
  return { ...term, when: (game, player) => isOnDrill(game, player) && (term.when?.(game, player) ?? true) };
}

/** The task that trains a drill. Its policy tells the basic drills apart, and this one if it is like none of them. */
export function defineDrill(drill: Drill): Task {
  const { error } = schema.safeParse(drill);
  if (error) throw new InputError(`This is not a drill:\n${z.prettifyError(error)}`);
  const drills = [
    ...new Map([...BASIC_CUES, ...(drill.like ? [] : [drill])].map((each) => [each.name, each])).values(),
  ];
  const names = drills.map(({ name }) => name);
  const layouts = drillLayouts(names);
  const teams = teamsIn(drill);
  const hasOrders = teams[0] + teams[1] > 1 || drill.direct !== undefined;
  const arena: Arena<DrillOptions, DrillGame> = {
    id: layouts.arena,
    about: 'One footballer, a ball and a target',
    options: z.object({
      seconds: seconds.default(drill.seconds).describe('How long an episode lasts at most'),
      physics,
      giveUp: z.boolean().optional().describe('Whether a fall ends the episode, which saves steps'),
    }),
    // The caller plays them all, as one side.
    rules: ({ seconds }) => ({ ...soloRules(seconds, layouts.observation.fields), teams: [teams[0] + teams[1]] }),
    scene() {
      const scene = footballScene(pitchOf(groundFor(drill)), teams);
      return { ...scene, bodies: [...scene.bodies, TARGET] };
    },
    create: ({ options }) => new DrillGame(drill, options, names),
  };
  const hasGivenUp = ({ options, state }: DrillGame): boolean => Boolean(options.giveUp) && state.hasFallen;
  /** Just before one of its own recent falls. */
  const retry: DrillStart = (game, random, team) => retryAFall(game, random) || drill.starts.rules(game, random, team);
  return defineTask<DrillGame>({
    about: drill.about,
    arena,
    starts: mapValues({ ...drill.starts, retry }, aimed),
    rewards: {
      /** 1 in each step in which the drill's success holds. */
      success: (game, player) => Number(game.play.teamOf(player) === 0 && drill.succeeded(game)),
      ...mapValues(termsOf(drill), whileOnDrill),
      ...(hasOrders && ORDER_TERMS),
    },
    features: {
      /** For an encoder of each drill: the body, a point to head for, and the ball as each foot would meet it. */
      footwork: footworkWith(layouts, drills),
      /** For one encoder of all drills: `footwork`, the ball's path and the nearest other players. */
      skills: skillsFor(layouts, drills),
    },
    watch: noteMoments,
    situations: mapValues(
      CUES,
      ({ name }) =>
        (game: DrillGame) =>
          game.shown.name === name,
    ),
    encoder: encoderOf(drill),
    defaults: {
      starts: { rules: 1 },
      rewards: { ...drill.weights, ...(hasOrders && mapValues(ORDER_TERMS, () => 1)) },
    },
    terminated: (game) => hasGivenUp(game) || (drill.ended?.(game) ?? false),
    /**
     * `distance` is the metres that it was judged by, and `firstTouch` is in seconds. `touches` counts them, and `fell`
     * is 1 or 0.
     */
    metrics: (game) => ({
      success: Number(drill.succeeded(game) && !hasGivenUp(game)),
      distance: drill.distance(game),
      firstTouch: game.touches > 0 ? game.state.firstTouchAt * game.stepSeconds : NaN,
      ...game.stats(),
    }),
  });
}
