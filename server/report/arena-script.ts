import { build } from 'esbuild';
import { packageFile } from '../../core/node/package-file.js';
import { isArenaModule } from '../match/load-arena.js';

/** An arena and its physics as one plain script, since a page that is opened as a file can load no modules. */
export async function arenaScript(source: string): Promise<string> {
  const arena = isArenaModule(source)
    ? `import arena from ${JSON.stringify(source)};`
    : `import { shippedArena } from './core/registry.js'; const arena = await shippedArena(${JSON.stringify(source)});`;
  const contents = `import { resimulate } from './server/report/resimulate.js'; ${arena} exported = (body) => resimulate(arena, body);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: packageFile('dist') },
    alias: { touchline: packageFile('dist/core/index.js') },
    define: { 'import.meta.url': '""' },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    logLevel: 'silent',
  });
  return `deliver("arena", (async () => { let exported; ${outputFiles[0].text}\nreturn exported; })());\n`;
}
