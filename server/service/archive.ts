import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Logger } from 'pino';
import { globSync } from 'tinyglobby';
import { contentHash } from '../../agents/onnx/fit.js';
import { replaceFile } from '../../core/node/replace-file.js';
import { inMebibytes, MEBIBYTE } from '../../core/sizes.js';
import { decodeReplay, MAX_REPLAY_BYTES } from '../match/replay.js';
import { Refusal, type Caller } from '../rooms/access.js';
import type { Keeper, MatchServer } from '../rooms/server.js';
import { labelOf, MAX_LISTED, recordingIdOf, type Kind, type Label } from '../rooms/shelf.js';

/** No match is deleted, so an entrant's share of the disk is limited instead. */
const MAX_BYTES_OF_AN_ENTRANT = 1024 * MEBIBYTE;
const FILES: Record<Kind, string> = { room: 'matches/*/*.replay', other: 'tournaments/*/replays/*.replay' };

/** The replays in a server's data folder. Each holds its own result, so the files are all that there is to keep. */
export class Archive implements Keeper {
  private readonly bytesIn = new Map<string, number>();

  constructor(
    private readonly folder: string,
    private readonly log: Logger,
  ) {}

  /** Puts every replay back among a server's recordings, under the id that it had. */
  restore(server: MatchServer): void {
    const found = (['room', 'other'] as const).flatMap((kind) =>
      globSync(FILES[kind], { cwd: this.folder, absolute: true })
        .map((file) => ({ file, stats: statSync(file) }))
        .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)
        .map((entry, age) => ({ ...entry, kind, isListed: age < MAX_LISTED[kind] })),
    );
    for (const { file, stats, kind, isListed } of found.sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs)) {
      const id = kind === 'room' ? basename(file, '.replay') : recordingIdOf(file);
      const label = isListed && stats.size <= MAX_REPLAY_BYTES ? this.labelIn(file, kind, stats.mtime) : undefined;
      server.recordings.add({ ...label, ...server.recorder.ofFile(file) }, id, kind);
      this.count(file, stats.size);
    }
  }

  requireSpace({ name, role }: Caller): void {
    if (role === 'admin' || (this.bytesIn.get(this.folderOf(name)) ?? 0) <= MAX_BYTES_OF_AN_ENTRANT) return;
    throw new Refusal(413, `The matches of "${name}" fill the limit of ${inMebibytes(MAX_BYTES_OF_AN_ENTRANT)}.`);
  }

  keep(id: string, replay: Uint8Array, { name }: Caller): string | undefined {
    const file = join(this.folderOf(name), `${id}.replay`);
    try {
      mkdirSync(dirname(file), { recursive: true });
      replaceFile(file, replay, { flush: false });
      this.count(file, replay.length);
      return file;
    } catch (error) {
      this.log.error({ err: error }, 'match not stored');
    }
  }

  /** A name may hold any character, so its folder goes by a digest. */
  private folderOf(name: string): string {
    return join(this.folder, 'matches', name ? contentHash(name) : 'owner');
  }

  private count(file: string, bytes: number): void {
    const folder = dirname(file);
    this.bytesIn.set(folder, (this.bytesIn.get(folder) ?? 0) + bytes);
  }

  /** One damaged file must not keep the server down. Its link says what is wrong with it. */
  private labelIn(file: string, kind: Kind, time: Date): Label | undefined {
    try {
      return labelOf(decodeReplay(readFileSync(file), file).result, { counted: kind !== 'room', time });
    } catch (error) {
      this.log.error({ err: error }, 'replay not listed');
    }
  }
}
