import { meansOf } from '../environment/evaluate.js';
import type { FinishedEpisode } from '../environment/vector-environment.js';

type Numbers = Readonly<Record<string, number>>;

const within = (group: string, numbers: Numbers): Numbers =>
  Object.fromEntries(Object.entries(numbers).map(([name, value]) => [`${group}/${name}`, value]));

/** Gathers the iterations between two reports. */
export class MetricsWindow {
  private readonly records: Numbers[] = [];
  private readonly started = performance.now();
  private episodes = 0;
  private steps = 0;

  /** `nameOf` says what the curriculum calls an opponent. */
  addEpisodes(episodes: readonly FinishedEpisode[], nameOf: (opponent: string) => string): void {
    this.episodes += episodes.length;
    for (const { opponent, group, metrics } of episodes) {
      if (group) this.records.push(within(`alongside/${group}`, metrics));
      else this.records.push({ ...within('episode', metrics), [`against/${nameOf(opponent)}`]: metrics.return });
    }
  }

  addIteration(steps: number, metrics: Numbers): void {
    this.steps += steps;
    this.records.push(within('learning', metrics));
  }

  /** With a `group`, all but the speed and the count of episodes go under that name. */
  summary(group?: string): Numbers {
    const stepsPerSecond = (1000 * this.steps) / (performance.now() - this.started);
    const means = meansOf(this.records);
    return {
      ...(group ? within(group, means) : means),
      'run/episodes': this.episodes,
      'run/stepsPerSecond': stepsPerSecond,
    };
  }
}
