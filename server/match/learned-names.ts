import { existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { gameOf } from '../../agents/games/registry.js';
import { packageFile } from '../../core/node/package-file.js';

/** The learned games that ship, by id. Each is `builds/GAME/ID.onnx`, beside the builds that play it. */
export const SHIPPED_GAMES: Readonly<Record<string, string>> = Object.fromEntries(
  readdirSync(packageFile('builds'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => readdirSync(packageFile(`builds/${name}`)).map((file) => `builds/${name}/${file}`))
    .filter((path) => path.endsWith('.onnx'))
    .sort()
    .map((path) => [parse(path).name, path]),
);

export const learnedIds = Object.keys(SHIPPED_GAMES);

/** Takes a versioned id, or a bare name for its latest version. */
export const learnedId = (name: string): string | undefined =>
  learnedIds.findLast((id) => id === name || gameOf(id) === name);

/** Whether an ARENA is the path of a learned game. A bare name never is, whatever folders there are. */
export const isLearnedPath = (source: string): boolean =>
  source.endsWith('.onnx') || (/[/\\]/.test(source) && existsSync(join(source, 'agent.json')));

export const isLearned = (source: string): boolean => isLearnedPath(source) || learnedId(source) !== undefined;
