// Compiles src/ to dist/. With --types it also writes the library's declarations, which takes far longer.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const sources = readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.ts') && !file.endsWith('.d.ts') && !file.startsWith('spectator'))
  .map((file) => `src/${file}`);

rmSync('dist', { recursive: true, force: true });
await build({ entryPoints: sources, outbase: 'src', outdir: 'dist', format: 'esm', target: 'node20' });

if (process.argv.includes('--types')) {
  const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--noCheck'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
}
