import { isInputError, unknownName } from '../../core/errors.js';
import type { KeyPath } from '../../core/node/yaml-file.js';
import { locate, type ResolvedStage } from './resolved-stage.js';
import type { Origin, ParsedCurriculum } from './parse.js';
import type { Stage } from './schema.js';

/** A stage that is being resolved. It knows the stages before it, and blames a mistake on the key that has it. */
export class StageScope {
  constructor(
    private readonly curriculum: ParsedCurriculum,
    private readonly index: number,
    readonly stage: Stage,
    private readonly earlier: readonly ResolvedStage[],
  ) {}

  get origin(): Origin {
    return this.curriculum.originOf(this.curriculum.stages[this.index]);
  }

  readonly locate = (name: string): string => locate(this.origin.folderOf(name), name);

  get earlierNames(): string[] {
    return this.earlier.map(({ stage }) => stage.name);
  }

  findEarlier(name: string | undefined): ResolvedStage | undefined {
    return this.earlier.find(({ stage }) => stage.name === name);
  }

  requireEarlier(name: string): ResolvedStage {
    const resolved = this.findEarlier(name);
    if (!resolved) throw unknownName('earlier stage', name, this.earlierNames);
    return resolved;
  }

  /** Bad input in the attempt is a mistake at `path`. */
  async at<Result>(path: KeyPath, attempt: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await attempt();
    } catch (error) {
      if (isInputError(error)) this.refuse(path, error.message);
      throw error;
    }
  }

  refuse(path: KeyPath, message: string): never {
    throw this.curriculum.mistake(['stages', this.index, ...path], message);
  }
}
