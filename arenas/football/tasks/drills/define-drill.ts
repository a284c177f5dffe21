import { z } from 'zod';
import type { Arena } from '../../../../core/arena.js';
import { InputError } from '../../../../core/errors.js';
import type { SceneBody } from '../../../../core/scene.js';
import { defineTask, type Task } from '../../../../training/tasks/task.js';
import { soloRules } from '../../../humanoid/rules/arena.js';
import { physics } from '../../../humanoid/tasks/physics.js';
import { pitchOf } from '../../rules/pitch.js';
import { footballScene } from '../../rules/scene.js';
import { drillLayouts } from '../../skills/layout.js';
import type { Drill } from './drill.js';
import { footworkWith } from './footwork.js';
import { DrillGame, groundFor, type DrillOptions } from './game.js';
import { noteMoments, retryAFall } from './moments.js';
import { ORDERS } from './orders.js';
import * as rewards from './rewards.js';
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
  hasGoals: z.boolean().optional(),
  heedsBall: z.boolean(),
  heads: z.enum(['target', 'strike', 'nudge']),
  foresight: seconds.optional(),
  target: callable.optional(),
  starts: z.object({ rules: callable }).catchall(callable),
  rewards: z.record(z.string(), z.union([callable, z.object({ changeIn: callable })])).optional(),
  weights: z.record(z.string(), z.number()),
  succeeded: callable,
  ended: callable.optional(),
  distance: callable,
});

const aimed =
  (start: DrillStart): DrillStart =>
  (game, random, team) => {
    start(game, random, team);
    game.aim();
  };

/** The task that trains a drill. Its policy has an encoder for each order, and for this drill if it is none of them. */
export function defineDrill(drill: Drill): Task {
  const { error } = schema.safeParse(drill);
  if (error) throw new InputError(`This is not a drill:\n${z.prettifyError(error)}`);
  const drills = [...new Map([...ORDERS, drill].map((each) => [each.name, each])).values()];
  const names = drills.map(({ name }) => name);
  const layouts = drillLayouts(names);
  const arena: Arena<DrillOptions, DrillGame> = {
    id: layouts.arena,
    about: 'One footballer, a ball and a target',
    options: z.object({
      seconds: seconds.default(drill.seconds).describe('How long an episode lasts at most'),
      physics,
      giveUp: z.boolean().optional().describe('Whether a fall ends the episode, which saves steps'),
    }),
    rules: (options) => soloRules(options.seconds, layouts.observation.fields),
    scene() {
      const scene = footballScene(pitchOf(groundFor(drill)), [1, 0]);
      return { ...scene, bodies: [...scene.bodies, TARGET] };
    },
    create: ({ options }) => new DrillGame(drill, options, names),
  };
  const hasGivenUp = ({ options, state }: DrillGame): boolean => Boolean(options.giveUp) && state.hasFallen;
  const retry: DrillStart = (game, random, team) => retryAFall(game, random) || drill.starts.rules(game, random, team);
  return defineTask<DrillGame>({
    about: drill.about,
    arena,
    starts: Object.fromEntries(Object.entries({ ...drill.starts, retry }).map(([name, start]) => [name, aimed(start)])),
    rewards: { ...rewards, success: (game) => Number(drill.succeeded(game)), ...drill.rewards },
    features: { footwork: footworkWith(layouts, drills) },
    watch: noteMoments,
    encoder: drill.name,
    defaults: { starts: { rules: 1 }, rewards: drill.weights },
    terminated: (game) => hasGivenUp(game) || (drill.ended?.(game) ?? false),
    metrics: (game) => ({
      success: Number(drill.succeeded(game) && !hasGivenUp(game)),
      distance: drill.distance(game),
      ...game.stats(),
    }),
  });
}
