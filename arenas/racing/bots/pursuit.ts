import { circuitOf } from '../rules/circuit/catalogue.js';
import { OBSERVED } from '../rules/observation.js';
import type { RacingOptions } from '../rules/options.js';
import type { AgentFactory } from '../../../agents/agent.js';
import { RaceDriver } from './driver.js';
import { Study } from './study.js';

/** Works out a racing line and a speed for each point of it from the circuit's map, and follows them. */
export const pursuit: AgentFactory = ({ options, players, observation, action }) => {
  const { track } = options as RacingOptions;
  let drivers: RaceDriver[] | undefined;
  return {
    act(seen, actions) {
      if (!drivers) {
        const study = Study.of(circuitOf(track === 'random' ? seen[OBSERVED.circuit] : track));
        drivers = Array.from({ length: players }, () => new RaceDriver(study));
      }
      for (let player = 0; player < players; player++) {
        drivers[player].drive(seen, player * observation.size, actions, player * action.size);
      }
    },
  };
};
