import type { Mark } from '../../agents/debug.js';
import type { DebugRecord } from '../../server/match/replay.js';
import type { MarkedStep } from '../../server/wire.js';

/** What one bot drew and logged in a recording. */
export class BotMarks {
  readonly lines: { readonly step: number; readonly text: string }[] = [];
  private readonly drawn = new Map<number, Mark[]>();

  private constructor(
    readonly bot: DebugRecord,
    steps: readonly MarkedStep[],
  ) {
    for (const [step, marks] of steps) {
      for (const mark of marks) {
        if ('log' in mark) this.lines.push({ step, text: mark.log });
        else this.drawn.set(step, [...this.drawnAt(step), mark]);
      }
    }
  }

  static async open(record: DebugRecord): Promise<BotMarks> {
    const json = new Blob([Uint8Array.from(record.marks)]).stream().pipeThrough(new DecompressionStream('deflate-raw'));
    return new BotMarks(record, await new Response(json).json());
  }

  get hasDrawings(): boolean {
    return this.drawn.size > 0;
  }

  drawnAt(step: number): readonly Mark[] {
    return this.drawn.get(step) ?? [];
  }
}
