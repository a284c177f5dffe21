import { resolve } from 'node:path';
import type { Layer } from '../../../agents/agent.js';
import type { CreateController } from '../../../agents/levels/level.js';
import { checkFit, fitOf, formerLayouts, type Fit, type Layouts } from '../../../agents/onnx/fit.js';
import { inspectModel } from '../../../agents/onnx/format.js';
import { loadPolicy } from '../../../agents/onnx/load-policy.js';
import { descriptionIn } from '../../../agents/onnx/metadata.js';
import { loadModel } from '../../../agents/onnx/model.js';
import { readPolicyFile } from '../../../agents/onnx/policy-file.js';
import { policyOf } from '../../../agents/onnx/policy.js';
import { drillController, type Drills } from './controller.js';
import { DRILL_LAYOUTS, SCRIMMAGE_ID, SCRIMMAGE_LAYOUTS } from './layout.js';

const FORMER_LAYOUTS = formerLayouts(DRILL_LAYOUTS);

/** Those that a build of encoders was made for. */
function encoderLayouts({ arena, layout }: Partial<Fit>): Layouts {
  if (arena === SCRIMMAGE_ID) return SCRIMMAGE_LAYOUTS;
  return layout === fitOf(FORMER_LAYOUTS).layout ? FORMER_LAYOUTS : DRILL_LAYOUTS;
}

/** The layouts of the encoders at a path. Any other network is refused. */
export function drillLayoutsAt(path: string): Layouts {
  const { fit } = readPolicyFile(path);
  const layouts = encoderLayouts(fit);
  checkFit(`The layer "drills" (${path})`, fit, layouts);
  return layouts;
}

/** The sessions of the copies that teams hold. */
const held = new WeakMap<Uint8Array, Promise<Drills>>();

async function loadCopy(network: Uint8Array): Promise<Drills> {
  const layouts = encoderLayouts(descriptionIn(inspectModel(network).metadata));
  return { layouts, policy: (await policyOf('The layer "drills"', await loadModel(network), layouts)).policy };
}

export async function loadDrills(layer: Layer): Promise<Drills> {
  if (typeof layer !== 'string') return held.get(layer) ?? held.set(layer, loadCopy(layer)).get(layer)!;
  const layouts = drillLayoutsAt(resolve(layer));
  return { layouts, policy: (await loadPolicy(resolve(layer), layouts)).policy };
}

export const loadDrillController: CreateController = async (seat, { drills }) =>
  drillController(seat, await loadDrills(drills));
