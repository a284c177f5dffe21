import { readBuild } from '../../agents/onnx/build.js';
import { withCamera } from '../../agents/agent.js';
import { isHashOf } from '../../agents/onnx/fit.js';
import { Random } from '../../core/math/index.js';
import { playAlike } from '../../agents/games/registry.js';
import { dealOpponents, learnersIn, type ResolvedStage } from '../curriculum/resolved-stage.js';
import { LEAGUE } from '../curriculum/schema.js';
import type { FinishedEpisode } from '../environment/vector-environment.js';
import { addResults, drawRivals, enrol, type LeagueState, type Results } from './league.js';
import { pointsAfter, resultsOf } from './matches.js';
import type { Publish } from './publish.js';
import type { Run } from './run.js';

/** What the curriculum calls an environment's opponent, and which AGENT that is. */
export interface Opponent {
  readonly name: string;
  readonly agent: string;
}

/** What an exploiter's metrics call its opponent. */
const LEARNER = 'learner';

/** Finds a stage its opponents, and keeps the league supplied with its past selves and exploiters. */
export class Opponents {
  constructor(
    private readonly run: Run,
    private readonly resolved: ResolvedStage,
    private readonly publish: Publish,
  ) {
    const { population, opponents } = resolved.stage;
    if (population || LEAGUE in opponents) run.state.league = run.state.league.filter(({ name }) => this.fits(name));
  }

  /** For each environment of the coming round. */
  async deal(): Promise<Opponent[]> {
    const { run, resolved } = this;
    const names = dealOpponents(resolved.stage);
    const rivals = names.includes(LEAGUE) ? await this.rivals() : [];
    return names.map((name, at) => ({
      name,
      agent: name === LEAGUE ? rivals[at % rivals.length] : run.agentOf(resolved, name),
    }));
  }

  /** The learner's latest build, in enough environments to give an exploiter rollouts of the learner's size. */
  dealLearner(): Opponent[] {
    const { run, resolved } = this;
    const environments = learnersIn(resolved) / resolved.task.seats[0].players;
    return Array<Opponent>(environments).fill({ name: LEARNER, agent: run.folder.agent });
  }

  /** Takes in how the learner did against each member in a round. */
  learnFrom(episodes: readonly FinishedEpisode[]): void {
    const { state, folder } = this.run;
    for (const member of state.league) {
      const build = folder.leagueBuild(member.name);
      addResults(member, resultsOf(episodes.filter(({ opponent }) => opponent === build)));
    }
  }

  /** Returns the name under which the present self is in it. */
  async joinLeague(): Promise<string> {
    const { run } = this;
    const name = String(run.steps());
    if (run.state.league.some((member) => member.name === name)) return name;
    const { rating, points } = await this.enrol(name);
    const { games } = this.resolved.stage.league;
    for (const rival of run.state.league)
      if (rival.name in points) addResults(rival, { points: points[rival.name], games });
    run.report({ 'league/rating': rating, 'league/members': run.state.league.length });
    return name;
  }

  /** Adds the exploiter that is on the trainer, with what it took from the learner in its last round. */
  async admitExploiter({ points, games }: Results): Promise<void> {
    const member = await this.enrol(String(this.run.steps()));
    addResults(member, { points: games - points, games });
    this.run.report({ 'exploiter/rating': member.rating, ...(games > 0 && { 'exploiter/points': points / games }) });
  }

  private enrol(name: string): Promise<LeagueState[number]> {
    const { run, resolved } = this;
    const { folder, state, pool } = run;
    const { league: settings } = resolved.stage;
    const build = folder.leagueBuild(name);
    this.publish(build, { isTrainable: false });
    const seed = run.seedFor('league');
    return enrol(state.league, name, settings, new Random(seed), (rival) =>
      pointsAfter(pool, resolved, { agents: [build, folder.leagueBuild(rival)], games: settings.games, seed }),
    );
  }

  /** A past self from a stage with another arena or layout cannot play this one. */
  private fits(name: string): boolean {
    const build = readBuild(this.run.folder.leagueBuild(name));
    const seat = withCamera(this.resolved.task.seats[0], build.camera);
    return playAlike(build.arena, seat.arena) && isHashOf(build.layout, seat);
  }

  /** Some of the league's members. A population's join it after their rounds, and not before. */
  private async rivals(): Promise<string[]> {
    const { run, resolved } = this;
    const { population, league: settings } = resolved.stage;
    if (!population || run.state.league.length === 0) await this.joinLeague();
    const drawn = drawRivals(run.state.league, settings, new Random(run.seedFor('rivals')));
    return drawn.map(({ name }) => run.folder.leagueBuild(name));
  }
}
