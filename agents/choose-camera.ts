import { parseCamera, type Camera } from '../core/camera/settings.js';
import type { Layout } from '../core/layout.js';
import { messageOf } from '../core/errors.js';
import { Forfeit, withCamera, type Seat } from './agent.js';

/** The camera that a bot asks for, if any, and what it then observes. Nothing in the request is trusted. */
export function chooseCamera(seat: Seat, request: unknown): { camera?: Camera; observation: Layout } {
  try {
    const camera = request === undefined || request === null ? undefined : parseCamera(request);
    return { camera, observation: withCamera(seat, camera).observation };
  } catch (error) {
    throw new Forfeit('invalid', messageOf(error));
  }
}
