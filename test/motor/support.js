import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { jointIndex, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { offsetsOf } from '../../dist/core/layout.js';
import { PRACTICE_LAYOUTS } from '../../dist/arenas/humanoid/rules/layout.js';
import { writeClipFile } from '../../dist/mocap/clip-file.js';
import { standStill } from '../../dist/mocap/repertoire/shuffle.js';
import { Environment } from '../../dist/training/environment/environment.js';
import { openTask } from '../training/support.js';

export const AT = offsetsOf(PRACTICE_LAYOUTS.observation.fields);
export const AT_EASE = Float32Array.from(standingPose().subarray(POSE.angles));

/** A clip of standing, with each pose changed by `change(pose, seconds)`. */
export function posed(name, seconds, change) {
  const clip = { ...standStill(seconds), name };
  for (let at = 0; at < clip.poses.length; at += POSE.size) {
    change(clip.poses.subarray(at, at + POSE.size), at / POSE.size / clip.fps);
  }
  return clip;
}

export const onStairs = posed('stairs', 2, (pose) => (pose[1] += 0.2));

export const onChair = posed('chair', 2, (pose) => {
  pose[1] -= 0.4;
  for (const side of 'lr') {
    pose[POSE.angles + jointIndex(`${side}femurrx`)] = -Math.PI / 2;
    pose[POSE.angles + jointIndex(`${side}tibiarx`)] = Math.PI / 2;
  }
});

export function clipFile(file, clips) {
  const stored = clips.map((clip) => ({ ...clip, file: `${clip.name}.bvh`, retargetError: 0, notes: [] }));
  writeClipFile(file, { clips: stored, refused: [], duplicates: [] });
  return file;
}

/** One episode, which the test steps and may meddle with. */
export async function episodeOf(request, seed = 0) {
  const environment = new Environment(await openTask(request), {}, new Float32Array());
  await environment.begin(seed);
  const { game, episode } = environment;
  return {
    game,
    metrics: () => episode.metrics(),
    end: () => environment.end(),
    observe() {
      const observation = new Float32Array(PRACTICE_LAYOUTS.observation.size);
      episode.game.observe(0, observation, 0);
      return observation;
    },
    /** Returns how the episode ended. `before` runs ahead of each step. */
    play(before = () => {}) {
      for (;;) {
        before(game);
        environment.step(AT_EASE, 0);
        const ending = episode.settle(new Float32Array(1), 0);
        if (ending) return ending;
      }
    },
  };
}
