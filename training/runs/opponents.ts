import { readBuild } from '../../agents/onnx/build.js';
import { withCamera } from '../../agents/agent.js';
import { isHashOf } from '../../agents/onnx/fit.js';
import { Random } from '../../core/math/index.js';
import { playAlike } from '../../agents/games/registry.js';
import { dealOpponents, type ResolvedStage } from '../curriculum/resolved-stage.js';
import { LEAGUE } from '../curriculum/schema.js';
import { drawRivals, enrol } from './league.js';
import { pointsAfter } from './matches.js';
import type { Publish } from './publish.js';
import type { Run } from './run.js';

/** Finds a stage its opponents, and keeps the league supplied with its past selves. */
export class Opponents {
  constructor(
    private readonly run: Run,
    private readonly resolved: ResolvedStage,
    private readonly publish: Publish,
  ) {
    const { population, opponents } = resolved.stage;
    if (population || LEAGUE in opponents) run.state.league = run.state.league.filter(({ name }) => this.fits(name));
  }

  /** For the coming round: what the curriculum calls each environment's opponent, and which AGENT that is. */
  async deal(): Promise<{ name: string; agent: string }[]> {
    const { run, resolved } = this;
    const names = dealOpponents(resolved.stage);
    const rivals = names.includes(LEAGUE) ? await this.rivals() : [];
    return names.map((name, at) => ({
      name,
      agent: name === LEAGUE ? rivals[at % rivals.length] : run.agentOf(resolved, name),
    }));
  }

  /** Returns the name under which the present self is in it. */
  async joinLeague(): Promise<string> {
    const { run, resolved } = this;
    const { folder, state, pool } = run;
    const { league: settings } = resolved.stage;
    const name = String(run.steps());
    if (state.league.some((member) => member.name === name)) return name;
    const build = folder.leagueBuild(name);
    this.publish(build, { isTrainable: false });
    const seed = run.seedFor('league');
    const { rating } = await enrol(state.league, name, settings, new Random(seed), (rival) =>
      pointsAfter(pool, resolved, { agents: [build, folder.leagueBuild(rival)], games: settings.games, seed }),
    );
    run.report({ 'league/rating': rating, 'league/members': state.league.length });
    return name;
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
    const drawn = drawRivals(run.state.league, settings.rivals, new Random(run.seedFor('rivals')));
    return drawn.map(({ name }) => run.folder.leagueBuild(name));
  }
}
