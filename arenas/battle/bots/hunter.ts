import { BUTTON, OBSERVED } from '../rules/layout.js';
import { KART_MODELS, turnRadius } from '../../../core/bodies/kart-model.js';
import { MISSILES } from '../../../core/bodies/missiles.js';
import { atan2, length2 } from '../../../core/math/index.js';
import type { AgentFactory } from '../../../agents/agent.js';

const LOW_HEALTH = 50;
const CRUISING_SPEED = 9;
/** It fires when a ball would pass within `miss` metres of an opponent that is within `range`. */
const AIM = { miss: 0.9, range: 22 };
/** In radians: it steers when its target is further off the nose than the first, and backs round beyond the second. */
const [STEER_BEYOND, REVERSE_BEYOND] = [0.04, 1.3];
/** The steering lags by about this many seconds. */
const STEER_LEAD = 0.2;
/** In metres to one side. */
const NEAR_ENOUGH = 1;
const STALLED = { speed: 0.5, steps: 5, backOutSteps: 8 };
/** Where in a sighting its last number is. */
const PRESENT = 4;

/** The offset of what to drive at: health if it is low, balls if there are none, and otherwise an opponent. */
function quarryIn(seen: Float32Array): number {
  const { health, ammunition, kit, box, opponent, middle } = OBSERVED;
  const wants = [seen[health] < LOW_HEALTH && kit, seen[ammunition] === 0 ? box : opponent, kit];
  return wants.find((at): at is number => at !== false && seen[at + PRESENT] > 0) ?? middle;
}

/** Where an opponent will be when a ball reaches it. */
function leadOn(seen: Float32Array): [x: number, z: number] {
  const [x, z, vx, vz] = seen.subarray(OBSERVED.opponent);
  const seconds = length2(x, z) / (MISSILES.bowling.speed + Math.max(0, seen[OBSERVED.velocity + 1]));
  return [x + vx * seconds, z + vz * seconds];
}

class Hunter {
  private stalledFor = 0;
  /** Steps left of driving the other way from where it was stuck. */
  private escape = 0;
  private backwards = false;

  act(seen: Float32Array, buttons: Float32Array): void {
    const [quarry, lead] = [quarryIn(seen), leadOn(seen)];
    const [x, z] = quarry === OBSERVED.opponent ? lead : seen.subarray(quarry);
    const speed = seen[OBSERVED.velocity + 1];
    const bearing = atan2(x, z);
    // Driving on would only circle a point that lies inside the tightest turn.
    const isInsideTurn =
      x * x + z * z < 2 * turnRadius(KART_MODELS.light, Math.abs(speed)) * (Math.abs(x) - NEAR_ENOUGH);
    this.chooseGear(speed, isInsideTurn || Math.abs(bearing) > REVERSE_BEYOND);

    const turn = (bearing - STEER_LEAD * seen[OBSERVED.spin]) * (speed < 0 ? -1 : 1);
    buttons[BUTTON.forward] = Number(!this.backwards && speed < CRUISING_SPEED);
    buttons[BUTTON.back] = Number(this.backwards);
    buttons[BUTTON.left] = Number(turn > STEER_BEYOND);
    buttons[BUTTON.right] = Number(turn < -STEER_BEYOND);
    buttons[BUTTON.fire] = Number(Math.abs(lead[0]) < AIM.miss && lead[1] > 0 && lead[1] < AIM.range);
  }

  private chooseGear(speed: number, mustBack: boolean): void {
    if (this.escape > 0) return void this.escape--;
    this.stalledFor = Math.abs(speed) < STALLED.speed ? this.stalledFor + 1 : 0;
    if (this.stalledFor < STALLED.steps) return void (this.backwards = mustBack);
    this.backwards = !this.backwards;
    this.escape = STALLED.backOutSteps;
    this.stalledFor = 0;
  }
}

/** Chases the nearest opponent, aims ahead of it, and collects what it runs short of. */
export const hunter: AgentFactory = ({ players, observation, action }) => {
  const hunters = Array.from({ length: players }, () => new Hunter());
  return {
    act(seen, actions) {
      hunters.forEach((one, player) =>
        one.act(seen.subarray(player * observation.size), actions.subarray(player * action.size)),
      );
    },
  };
};
