// What the command and the spectator agree on about a video, as types only.
import type { DebugRecord } from '../match/replay.js';
import type { RecordingPart } from '../wire.js';

/** A `png` is a sheet of the video's pictures, in rows. */
export type VideoFormat = 'mp4' | 'gif' | 'png';

export interface VideoSettings {
  readonly format: VideoFormat;
  /** In seconds of the match. There is a picture at `from`, and then as many as fit up to `to`. */
  readonly from: number;
  readonly to: number;
  readonly width: number;
  readonly height: number;
  /** Pictures in a second of the video. */
  readonly rate: number;
  /** Seconds of the match in a second of the video. */
  readonly speed: number;
  /** By default the one that the spectator starts with. */
  readonly camera?: 'follow' | 'overhead' | 'chase' | 'close';
  /** Whom the chase or close camera follows. */
  readonly player?: number;
  /** Whether to show what the bots drew, which is their owners' to share. */
  readonly drawings?: boolean;
}

export type StudioPart = RecordingPart & { readonly debug?: readonly DebugRecord[] };

/** The globals of the page in which the command makes a video. */
export interface Studio {
  /** Takes a StudioPart, as MessagePack in base64. */
  addPart(packed: string): void;
  /** Resolves to what went wrong, if anything did. */
  download(settings: VideoSettings): Promise<string | undefined>;
  onPicture(done: number, total: number): void;
}
