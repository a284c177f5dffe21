// What a sweep asks of a worker, and what passes between that worker and the sandbox in which it trains.
import type { Ending, RunOrder } from './order.js';

/** Well within the longest line that a sandbox may answer with. */
const CHUNK_BYTES = 256 * 1024;

export interface JobOrder extends RunOrder {
  /** The sweep's working folder. In the sandbox, its files are at the paths that they have at home. */
  readonly cwd: string;
  /** The job ends with the first round that ends after so long. */
  readonly seconds: number;
}

export interface JobEnding extends Ending {
  /** Files of the run. */
  readonly removed: readonly string[];
}

export interface JobResult extends JobEnding {
  readonly written: Record<string, Uint8Array>;
}

/** Each message is a line of JSON. Files go first, in pieces, and then the order or its ending. */
export type Piece = { readonly file: string; readonly base64: string };

export function* piecesOf(file: string, content: Buffer): Generator<Piece> {
  for (let at = 0; at === 0 || at < content.length; at += CHUNK_BYTES)
    yield { file, base64: content.toString('base64', at, at + CHUNK_BYTES) };
}
