import type { Layer, Layers, Seat } from '../../../../agents/agent.js';
import type { Controller } from '../../../../agents/levels/level.js';
import { readBuild } from '../../../../agents/onnx/build.js';
import { loadModel, type Model } from '../../../../agents/onnx/model.js';
import { AtLevel, layersFor } from '../../../../training/tasks/at-level.js';
import type { TaskSetup } from '../../../../training/tasks/task.js';
import type { Rig } from '../../../../core/bodies/humanoid/rig.js';
import { football } from '../../rules/arena.js';
import type { FootballOptions } from '../../rules/options.js';
import { FootballSimulation } from '../../rules/simulation.js';
import { frameOf } from '../../dynamics/trajectory.js';
import { drillController, ORDER_SECONDS, type Drills } from '../../skills/controller.js';
import { loadDrills } from '../../skills/load-drills.js';

type WithPriors = Drills & { readonly priors?: Model<'divergence'> };

/** By the options that a set of games shares, and then by layer. */
const loaded = new WeakMap<object, Map<Layer, Promise<WithPriors>>>();

/** A team's copy of its drills lacks their priors, which the build that it was copied from has. */
async function withPriors(layer: Layer, original: string): Promise<WithPriors> {
  const drills = await loadDrills(layer);
  const { policy, priors } = readBuild(typeof layer === 'string' ? layer : original).models;
  const isSame = typeof layer === 'string' || Buffer.compare(layer, policy) === 0;
  return priors && isSame ? { ...drills, priors: await loadModel(priors) } : drills;
}

/** A real match at the level `drill`, which also keeps its trajectory and how unusual each order was. */
export class OrderedMatch extends AtLevel<FootballSimulation> {
  /** For each player, in nats: from the latent that its last order led to, to that drill's prior. NaN with no priors. */
  readonly divergences = new Float32Array(this.play.players.length).fill(NaN);
  /** A frame for each step so far, to fit a dynamics model to. */
  readonly trajectory: Float32Array[] = [];
  readonly stepSeconds = ORDER_SECONDS;

  constructor(setup: TaskSetup<FootballOptions>, rig: Rig) {
    super({ ...football, create: () => new FootballSimulation(setup, { rig }) }, 'drill', setup);
  }

  override step(orders: Float32Array): Promise<void> {
    const isKickOff = this.events.some(({ type }) => type === 'goal');
    this.trajectory.push(frameOf(this.play, orders, isKickOff));
    return super.step(orders);
  }

  protected override async controllerFor(seat: Seat, { drills }: Layers): Promise<Controller> {
    const { options } = this.setup;
    const layers = loaded.get(options) ?? loaded.set(options, new Map()).get(options)!;
    if (!layers.has(drills))
      layers.set(drills, withPriors(drills, layersFor(seat.arena, 'drill', options).drills as string));
    const { layouts, policy, priors } = await layers.get(drills)!;
    let ordersSeen = 0;
    return drillController(seat, {
      layouts,
      policy: async (views, actions) => {
        if (priors && ordersSeen < this.trajectory.length)
          this.divergences.set((await priors.run({ observations: views })).divergence, seat.team * this.play.teams[0]);
        ordersSeen = this.trajectory.length;
        await policy(views, actions);
      },
    });
  }
}
