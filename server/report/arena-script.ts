import { realpathSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';
import type { Game } from '../../agents/games/game.js';
import { gameOf, manifestOf } from '../../agents/games/registry.js';
import { packageFile } from '../../core/node/package-file.js';
import { importGame, isArenaModule } from '../match/load-arena.js';

/** Leaves out what a manifest and its levels import on demand, unless this version's loader names it. */
function onlyVersion(manifest: string, { versions, levels = {} }: Game, id: string): Plugin {
  const isOnDemand = (importer: string, path: string): boolean =>
    importer === manifest || Object.values(levels).some(({ load }) => String(load).includes(path));
  return {
    name: 'only-version',
    setup: ({ onResolve }) =>
      onResolve({ filter: /./ }, ({ importer, kind, path }) =>
        kind === 'dynamic-import' && isOnDemand(importer, path) && !String(versions[id].load).includes(path)
          ? { external: true }
          : null,
      ),
  };
}

/** An arena and its physics as one plain script, since a page that is opened as a file can load no modules. */
export async function arenaScript(source: string, id: string): Promise<string> {
  const isOwn = isArenaModule(source);
  const game = isOwn ? (await importGame(source)).game : manifestOf(id);
  const file = realpathSync(isOwn ? source : packageFile(`dist/arenas/${gameOf(id)}/index.js`));
  const contents = `import { simulatorOf } from './server/report/resimulate.js'; import game from ${JSON.stringify(file)};
    const arena = ${game ? `await game.versions[${JSON.stringify(id)}].load()` : 'game'};
    exported = simulatorOf(arena);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: packageFile('dist') },
    alias: { touchline: packageFile('dist/browser.js') },
    define: { 'import.meta.url': '""' },
    plugins: game && [onlyVersion(file, game, id)],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    logLevel: 'silent',
  });
  return `deliver("arena", (async () => { let exported; ${outputFiles[0].text}\nreturn exported; })());\n`;
}
