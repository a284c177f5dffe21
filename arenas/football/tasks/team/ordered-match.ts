import type { Layer, Layers, Seat } from '../../../../agents/agent.js';
import type { Controller } from '../../../../agents/levels/level.js';
import { readBuild } from '../../../../agents/onnx/build.js';
import { loadModel, type Model } from '../../../../agents/onnx/model.js';
import { AtLevel, layersFor } from '../../../../training/tasks/at-level.js';
import type { TaskSetup } from '../../../../training/tasks/task.js';
import { football } from '../../rules/arena.js';
import type { FootballSimulation } from '../../rules/simulation.js';
import { frameOf, NOBODY } from '../../sketch/footage.js';
import { drillController, type Drills } from '../../skills/controller.js';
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
  /** They stay NaN with drills that have no priors. */
  readonly divergences = new Float32Array(this.play.players.length).fill(NaN);
  readonly footage: Float32Array[] = [];
  /** Who last met the ball in the latest step. */
  private striker = NOBODY;

  constructor(setup: TaskSetup) {
    super(football, 'drill', setup);
  }

  get seconds(): number {
    return Number(this.setup.options.seconds) - this.play.secondsLeft;
  }

  override async step(orders: Float32Array): Promise<void> {
    const { play } = this;
    const isKickOff = this.events.some(({ type }) => type === 'goal');
    this.footage.push(frameOf(play, orders, this.striker, isKickOff));
    const { x, z } = play.lastContact;
    await super.step(orders);
    this.striker = play.lastContact.x === x && play.lastContact.z === z ? NOBODY : play.lastContact.player;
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
        if (priors && ordersSeen < this.footage.length)
          this.divergences.set((await priors.run({ observations: views })).divergence, seat.team * this.play.teams[0]);
        ordersSeen = this.footage.length;
        await policy(views, actions);
      },
    });
  }
}
