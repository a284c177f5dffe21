// Compiles src/ to dist/ and bundles the spectator. --types adds the library's declarations, which take far longer.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

// npx runs `prepare` when it first links the checkout, which would pull dist/ from under a running server.
if (process.env.npm_command === 'exec' && existsSync('dist')) process.exit();

const sources = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.ts') && !file.endsWith('.d.ts') && !file.startsWith('spectator'))
  .map((file) => `src/${file}`);

rmSync('dist', { recursive: true, force: true });
await build({ entryPoints: sources, outbase: 'src', outdir: 'dist', format: 'esm', target: 'node20' });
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
await page('src/spectator', 'dist/spectator', 'esm', 'icon.svg');
// A report is opened as a file, where modules do not load.
await page('src/spectator/report', 'dist/report', 'iife');

if (process.argv.includes('--types')) {
  const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--noCheck'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
}
