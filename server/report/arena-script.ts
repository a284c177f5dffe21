import { realpathSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';
import type { GameVersion } from '../../agents/games/game.js';
import { gameOf, shippedVersions } from '../../agents/games/registry.js';
import { packageFile } from '../../core/node/package-file.js';
import { importGame, isArenaModule } from '../match/load-arena.js';

/** Leaves out each module that a manifest imports on demand, unless this version's loader names it. */
const onlyVersion = (manifest: string, { load }: GameVersion): Plugin => ({
  name: 'only-version',
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, ({ importer, kind, path }) =>
      importer === manifest && kind === 'dynamic-import' && !String(load).includes(path) ? { external: true } : null,
    ),
});

/** An arena and its physics as one plain script, since a page that is opened as a file can load no modules. */
export async function arenaScript(source: string, id: string): Promise<string> {
  const isOwn = isArenaModule(source);
  const file = realpathSync(isOwn ? source : packageFile(`dist/arenas/${gameOf(id)}/index.js`));
  const version = isOwn ? (await importGame(source)).game?.versions[id] : shippedVersions.get(id);
  const contents = `import { resimulate } from './server/report/resimulate.js'; import game from ${JSON.stringify(file)};
    const arena = ${version ? `await game.versions[${JSON.stringify(id)}].load()` : 'game'};
    exported = (body) => resimulate(arena, body);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: packageFile('dist') },
    alias: { touchline: packageFile('dist/browser.js') },
    define: { 'import.meta.url': '""' },
    plugins: version && [onlyVersion(file, version)],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    logLevel: 'silent',
  });
  return `deliver("arena", (async () => { let exported; ${outputFiles[0].text}\nreturn exported; })());\n`;
}
