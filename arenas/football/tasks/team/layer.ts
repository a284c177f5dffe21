// Which drills carry out a side's orders.
import { resolve } from 'node:path';
import type { Drills } from '../../skills/controller.js';
import { shippedDrills } from '../../../../agents/levels/shipped.js';
import { readBuild, type Build } from '../../../../agents/onnx/build.js';
import { checkFit } from '../../../../agents/onnx/fit.js';
import { inspectModel } from '../../../../agents/onnx/format.js';
import { descriptionIn } from '../../../../agents/onnx/metadata.js';
import { loadModel, type Model } from '../../../../agents/onnx/model.js';
import { readPolicyFile } from '../../../../agents/onnx/policy-file.js';
import { policyOf } from '../../../../agents/onnx/policy.js';
import { encoderLayouts } from '../../skills/layout.js';
import type { TaskSetup } from '../../../../training/tasks/task.js';
import type { TeamOptions } from './game.js';

type Side = NonNullable<TaskSetup['sides']>[number];
type StoredLayer = Pick<Build, 'models'> & Pick<Drills, 'layouts'> & { readonly subject: string };

interface Layer extends Drills {
  readonly priors?: Model<'divergence'>;
}

/** An opponent always keeps the drills that it brings. The learner does unless the option `drills` names others. */
export function readLayer({ drills }: TeamOptions, side?: Side): StoredLayer {
  const named = readDrills(resolve(drills ?? shippedDrills()));
  const build = side?.isOpponent || drills === undefined ? side?.build : undefined;
  if (build === undefined) return named;
  const { fit, drills: own } = readPolicyFile(build);
  if (fit.arena === encoderLayouts(fit.arena).arena) return readDrills(build);
  // A team's copy lacks the priors that the original has.
  if (!own || Buffer.compare(own, named.models.policy) === 0) return named;
  const layouts = encoderLayouts(descriptionIn(inspectModel(own).metadata).arena);
  return { subject: `The drills of ${build}`, layouts, models: { policy: own } };
}

/** Refuses a build that is not of encoders. */
function readDrills(folder: string): StoredLayer {
  const build = readBuild(folder);
  const [subject, layouts] = [`The layer "drills" (${folder})`, encoderLayouts(build.arena)];
  checkFit(subject, build, layouts);
  return { subject, layouts, models: build.models };
}

/** By the options that a set of games shares, and then by side. */
const layers = new WeakMap<TeamOptions, Record<string, Promise<Layer>>>();

export function loadLayer(options: TeamOptions, side?: Side): Promise<Layer> {
  if (!layers.has(options)) layers.set(options, {});
  return (layers.get(options)![JSON.stringify(side)] ??= load(readLayer(options, side)));
}

async function load({ subject, layouts, models }: StoredLayer): Promise<Layer> {
  const { policy } = await policyOf(subject, await loadModel(models.policy), layouts);
  return { layouts, policy, priors: models.priors && (await loadModel<'divergence'>(models.priors)) };
}
