import { resolve } from 'node:path';
import { encoderLayouts } from './layout.js';
import { playAlike } from '../../../agents/games/registry.js';
import { InputError } from '../../../core/errors.js';
import type { Seat } from '../../../agents/agent.js';
import { loadPolicy } from '../../../agents/onnx/load-policy.js';
import { readPolicyFile } from '../../../agents/onnx/policy-file.js';
import { drillController } from './controller.js';
import type { Controller } from '../../../agents/levels/levels.js';
import { shippedDrills } from '../../../agents/levels/shipped.js';

const SAME_BODY = 'football-v1';

/** By the build in a folder, or else the shipped one. */
export async function loadDrillController(seat: Seat, folder?: unknown): Promise<Controller> {
  if (folder !== undefined && typeof folder !== 'string') throw new InputError('"drills" must be the path of a build.');
  if (!playAlike(seat.arena, SAME_BODY)) throw new InputError(`The drills cannot move the body of ${seat.arena}.`);
  const path = resolve(folder ?? shippedDrills());
  const layouts = encoderLayouts(readPolicyFile(path).fit.arena);
  return drillController(seat, { layouts, policy: (await loadPolicy(path, layouts)).policy });
}
