// Whether a sample teaches as much here as in Stable-Baselines3, in the contests that `python` and `racing` time.
// Each side keeps its own first weights. The peer's PPO starts its actions around 0, and ours in the middle of their range.
import { curve } from '../against-sb3.js';
import { PPO_CONTESTS, SAC_CONTEST } from '../contests.js';
import { lacking } from '../python-peer.js';

export default async function* curves() {
  const skipped = lacking('stable_baselines3');
  for (const contest of [...PPO_CONTESTS, SAC_CONTEST])
    yield skipped ? { name: contest.name, skipped } : await curve(contest);
}
