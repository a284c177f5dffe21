import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../core/errors.js';
import { pack } from '../../core/message-pack.js';
import { sectionsOf, type DebugRecord } from '../match/replay.js';
import { headlineOf, resultSeenBy, type MatchResult } from '../match/result.js';
import type { Fixture } from '../tournament/draw.js';
import { titleOf } from '../tournament/plan.js';
import { tableSeenBy, verdictOf } from '../tournament/standings.js';
import type { StoredMatch } from '../tournament/store.js';
import type { Tournament } from '../tournament/tournament.js';
import type { ReportParts } from '../wire.js';
import { arenaScript } from './arena-script.js';
import { partFile, writePart, writeSite } from './site.js';
import { matchesCsv, standingsCsv } from './tables.js';

const REPLAYS_IN_A_PART = 20;
/** For each bot, forfeits first. The rest stay in results.sqlite. */
const MAX_NOTES = 10;

type Played = StoredMatch & Fixture;

/**
 * Writes a static site that opens from disk or from any web server. Returns what had to be left out of it.
 * Without `logs` it is fit to share: it has no bot's log or drawings, and of a fault only the first line.
 */
export async function writeReport(tournament: Tournament, folder: string, { logs = false } = {}): Promise<string[]> {
  const { plan, scheduled } = tournament;
  const table = tableSeenBy(tournament.table(), () => logs);
  const played = tournament.played().map((match) => ({ ...match, result: resultSeenBy(match.result, () => logs) }));
  const notEntered = plan.notEntered.map(({ agent, reason }) => ({
    agent,
    reason: logs ? reason : headlineOf(reason),
  }));
  const about = { title: titleOf(plan), arena: plan.arenaId, format: plan.format, scheduled, notEntered, ...table };
  const omissions: string[] = [];
  const script = await arenaScript(plan.conditions.arena, plan.arenaId).catch((error: unknown) => {
    omissions.push(`Replays will not play, as the arena cannot run in a browser: ${messageOf(error)}`);
  });

  writeSite(
    folder,
    { ...about, replaysInAPart: REPLAYS_IN_A_PART, hasLogs: logs } satisfies ReportParts['index'],
    (draft) => {
      writeFileSync(join(draft, 'standings.csv'), standingsCsv(table.standings));
      writeFileSync(join(draft, 'matches.csv'), matchesCsv(played));
      const results = played.map(({ result }) => result);
      writeFileSync(
        join(draft, 'results.json'),
        JSON.stringify({ version: 1, ...about, options: plan.conditions.options, results }),
      );

      const matchesOf = plan.entrants.map((): number[] => []);
      played.forEach(({ entrants }, match) => entrants.forEach((entrant) => matchesOf[entrant].push(match)));
      const resultOf = ({ key, result }: Played): MatchResult => (logs ? tournament.store.resultWithLogs(key) : result);
      table.standings.forEach(({ entrant }, place) =>
        writePart(draft, `bot-${place}`, dossierOf(played, entrant, matchesOf[entrant], resultOf)),
      );

      for (let first = 0; first < played.length; first += REPLAYS_IN_A_PART) {
        const replays = played
          .slice(first, first + REPLAYS_IN_A_PART)
          .map(({ replayFile }) => contentOf(replayFile, omissions));
        const number = first / REPLAYS_IN_A_PART;
        writePart(draft, `replays-${number}`, replays.map(({ body }) => body) satisfies ReportParts['replays']);
        if (!logs) continue;
        const records = replays.map(({ debug }) => Buffer.from(pack(debug)).toString('base64'));
        writePart(draft, `debug-${number}`, records satisfies ReportParts['debug']);
      }
      if (script) writeFileSync(partFile(draft, 'arena'), script);
    },
  );
  return omissions;
}

function contentOf(replayFile: string, omissions: string[]): { body: string | null; debug: readonly DebugRecord[] } {
  try {
    const { body, debug } = sectionsOf(readFileSync(replayFile), replayFile);
    return { body: Buffer.from(body).toString('base64'), debug };
  } catch (error) {
    omissions.push(`A replay is left out: ${messageOf(error)}`);
    return { body: null, debug: [] };
  }
}

function dossierOf(
  played: readonly Played[],
  entrant: number,
  own: readonly number[],
  resultOf: (match: Played) => MatchResult,
): ReportParts['bot'] {
  const matches = own.map((match) => {
    const { entrants, result } = played[match];
    const side = entrants.indexOf(entrant);
    const [{ status }, opponent] = [result.teams[side], result.teams[1 - side].agent];
    const score = [result.score[side], result.score[1 - side]] as const;
    return { match, side, opponent, score, outcome: verdictOf(result.winner, side), status };
  });

  const notes = [];
  for (const { match, side } of matches.toSorted((a, b) => Number(a.status === 'ok') - Number(b.status === 'ok'))) {
    const { message, log } = resultOf(played[match]).teams[side];
    if ((message || log) && notes.push({ match, message, log }) === MAX_NOTES) break;
  }
  return { matches, notes };
}
