// Whole races, with observations and replay, and whole SAC training against Stable-Baselines3's on the same task.
import { planMatch, playMatch } from '../../dist/index.js';
import { speeds } from '../against-sb3.js';
import { SAC_CONTEST, withAlgorithm } from '../contests.js';
import { rates } from '../measure.js';
import { lacking } from '../python-peer.js';

const QUANTILE = withAlgorithm(SAC_CONTEST.stage, { quantiles: 32, returnSteps: 7 });
const VARIANTS = {
  'QR-SAC': QUANTILE,
  'QR-SAC with the features roadbook': { ...QUANTILE, policy: { ...QUANTILE.policy, features: 'roadbook' } },
};

async function racesOf(agents) {
  const spec = await planMatch({ arena: 'racing', agents, options: { players: 4, laps: 1 } });
  let seed = 0;
  return async () => (await playMatch({ ...spec, seed: seed++ })).result.seconds;
}

export default async function* racing() {
  for (const first of ['pursuit', 'champion']) {
    const [value] = await rates([await racesOf([first, 'pursuit'])]);
    yield { name: `8 cars, ${first} v pursuit`, value, unit: 'x real time' };
  }
  const skipped = lacking('stable_baselines3');
  if (skipped) yield { name: 'SAC', skipped };
  else yield* speeds(SAC_CONTEST, { oneCore: VARIANTS });
}
