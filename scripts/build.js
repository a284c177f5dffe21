// Compiles src/ to dist/ and bundles the spectator. --types adds the library's declarations, which take far longer.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const sources = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.ts') && !file.endsWith('.d.ts') && !file.startsWith('spectator'))
  .map((file) => `src/${file}`);

rmSync('dist', { recursive: true, force: true });
await build({ entryPoints: sources, outbase: 'src', outdir: 'dist', format: 'esm', target: 'node20' });
await build({
  entryPoints: ['src/spectator/main.ts', 'src/spectator/index.html', 'src/spectator/icon.svg'],
  loader: { '.html': 'copy', '.svg': 'copy' },
  outdir: 'dist/spectator',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2023',
});

if (process.argv.includes('--types')) {
  const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--noCheck'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
}
