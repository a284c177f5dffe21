// Compiles the source to dist/ and bundles the spectator. --types adds the library's declarations, which take far longer.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, relative, resolve, sep } from 'node:path';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';

// npx runs `prepare` when it first links the checkout, which would pull dist/ from under a running server.
if (process.env.npm_command === 'exec' && existsSync('dist')) process.exit();

const sources = globSync([
  '{index,browser}.ts',
  '{core,mocap,agents,server,training,arenas,cli}/**/*.ts',
  '!**/*.d.ts',
]);

/** Points the imports of zod at dist/zod.js. */
const withBundledZod = {
  name: 'bundled-zod',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const bundled = `./${relative(dirname(path), 'zod.js').replaceAll(sep, '/')}`;
      return { contents: readFileSync(path, 'utf8').replaceAll("from 'zod'", `from '${bundled}'`), loader: 'ts' };
    }),
};

/** A comment for the head of a file into which a package is bundled. */
function licenceOf(name, file) {
  const copies = createRequire(import.meta.url)
    .resolve.paths(name)
    .map((folder) => resolve(folder, name, file));
  return `/* ${name}\n${readFileSync(copies.find(existsSync))}*/`;
}

rmSync('dist', { recursive: true, force: true });
const forNode = { format: 'esm', target: 'node20' };
await build({ ...forNode, entryPoints: sources, outbase: '.', outdir: 'dist', plugins: [withBundledZod] });
// Every process and thread loads zod, and its hundred files take longer to load than all of ours.
await build({
  ...forNode,
  stdin: { contents: "export { z } from 'zod';", resolveDir: '.' },
  outfile: 'dist/zod.js',
  bundle: true,
  minifyWhitespace: true,
  banner: { js: licenceOf('zod', 'LICENSE') },
});
// A sandboxed bot starts this host for each match. As one CommonJS file it starts in a fraction of the time.
await build({
  ...forNode,
  format: 'cjs',
  platform: 'node',
  entryPoints: ['agents/hosts/javascript-host.ts'],
  outfile: 'dist/agents/hosts/javascript-host.cjs',
  bundle: true,
  external: ['esbuild'],
  define: { 'import.meta.url': 'ownUrl' },
  banner: {
    js: `${licenceOf('pure-rand', 'LICENSE')}${licenceOf('fastest-levenshtein', 'LICENSE.md')}
'use strict';
const ownUrl = require('node:url').pathToFileURL(__filename).href;`,
  },
});

const page = (folder, outdir, format, ...files) =>
  build({
    entryPoints: ['main.ts', 'index.html', ...files].map((file) => `${folder}/${file}`),
    loader: { '.html': 'copy', '.svg': 'copy' },
    outdir,
    format,
    bundle: true,
    minify: true,
    target: 'es2023',
  });
await page('spectator', 'dist/spectator', 'esm', 'icon.svg');
// These two are opened as files, where modules do not load.
await page('spectator/report', 'dist/report', 'iife');
await page('spectator/video', 'dist/video', 'iife');

if (process.argv.includes('--types')) {
  const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--noCheck'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
}
