import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError } from '../core/errors.js';
import type { Watcher } from '../server/export/range.js';
import type { VideoSettings } from '../server/export/video-settings.js';
import type { EpisodeArena } from '../server/match/playback.js';
import { matchTime, positiveNumber, wholeNumber } from './flags.js';
import { interruption } from './interrupt.js';
import { report } from './output.js';
import { withStages } from './progress.js';

const CAMERAS = ['follow', 'overhead', 'chase', 'close'] satisfies VideoSettings['camera'][];
const PIXELS = { min: 64, max: 3840 };
const ONLY_FOR = {
  'a table': ['table', 'fields'],
  'a video': ['camera', 'player', 'size', 'speed', 'drawings'],
} as const;

interface ExportFlags extends Partial<Pick<VideoSettings, 'from' | 'to' | 'rate' | 'speed' | 'camera' | 'player'>> {
  arena?: string;
  drawings?: boolean;
  table?: string[];
  fields?: string[];
  size?: Pick<VideoSettings, 'width' | 'height'>;
}

function names(text: string, earlier: readonly string[] = []): string[] {
  const listed = text.split(/[\s,]+/).filter(Boolean);
  if (listed.length === 0) throw new InvalidArgumentError('Give one name or more, with commas between them.');
  return [...earlier, ...listed];
}

function pictureSize(text: string): ExportFlags['size'] {
  const [width, height] = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(text.trim())?.slice(1).map(Number) ?? [];
  if ([width, height].every((pixels) => pixels >= PIXELS.min && pixels <= PIXELS.max)) return { width, height };
  throw new InvalidArgumentError(`Give a size such as 1280x720, with ${PIXELS.min} to ${PIXELS.max} pixels each way.`);
}

export function addExport(command: Command, episodeArena: EpisodeArena): void {
  command
    .argument(
      '<out>',
      'a table (.csv, .jsonl), a folder for several (DIR/), a video (.mp4, .gif) or its pictures (.png)',
    )
    .option('--from <time>', 'where to begin, in seconds or as 1:15', matchTime)
    .option('--to <time>', 'where to end', matchTime)
    .option('--rate <n>', 'rows or pictures a second (default: every step; .mp4 30, .gif 20, .png 4)', positiveNumber)
    .option(
      '--table <names>',
      'steps, orders, events, positions, players or matches (default: steps; for a folder, the others)',
      names,
    )
    .option('--fields <names>', 'the columns to keep, such as ball,action', names)
    .addOption(new Option('--camera <name>', "a video's camera").choices(CAMERAS))
    .option('--player <n>', 'whom the close or chase camera follows, from 0', wholeNumber(0, 10_000))
    .option('--size <WxH>', 'of a picture (default: .mp4 1280x720, .gif 640x360, .png 480x360)', pictureSize)
    .option('--speed <n>', 'below 1 is slow motion', positiveNumber)
    .option('--drawings', 'show what the bots drew, which whoever has the video can then see')
    .action(async (file: string, out: string, flags: ExportFlags) => {
      const signal = interruption();
      const exporting = withStages((onProgress) => exportTo(file, out, flags, episodeArena, { signal, onProgress }));
      const done = await exporting.catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
      if (done) report({ ok: true, ...done.facts, out }, () => done.text);
    });
}

async function exportTo(
  file: string,
  out: string,
  flags: ExportFlags,
  episodeArena: EpisodeArena,
  watcher: Watcher,
): Promise<{ facts: object; text: string }> {
  const { exportVideo, videoFormatOf } = await import('../server/export/video.js');
  const { openSource } = await import('../server/export/sources.js');
  const isVideo = videoFormatOf(out) !== undefined;
  const other = isVideo ? 'a table' : 'a video';
  const misplaced = ONLY_FOR[other].find((flag) => flags[flag] !== undefined);
  if (misplaced) throw new InputError(`--${misplaced} is for ${other}, which ${out} is not.`);

  const { arena, table: tables, size, ...request } = flags;
  const source = await openSource(file, arena, episodeArena);
  const playback = source.isTournament ? undefined : (await source.matches[0]()).playback;
  const hash = playback?.replay.result.hash;
  if (isVideo) {
    if (!playback) throw new InputError(`A video is of one replay. This tournament's are in ${file}/replays.`);
    const made = await exportVideo(playback, out, { ...request, ...size, ...watcher });
    return {
      facts: { hash, ...made },
      text: `Wrote ${made.pictures} pictures, of ${made.from} s to ${made.to} s, to ${out}`,
    };
  }
  const { exportTables } = await import('../server/export/tables.js');
  const { files, steps } = await exportTables(source, out, { ...request, tables, ...watcher });
  const matches = source.matches.length;
  const whole = playback ? `${steps} steps` : `${matches} matches`;
  return { facts: { hash, matches, steps, files }, text: `Wrote ${files.join(', ')} from ${whole}` };
}
