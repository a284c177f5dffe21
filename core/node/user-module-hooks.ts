// Node's module hooks behind importUserModule. They change only files whose URL carries "?instance=".
import { existsSync, readFileSync } from 'node:fs';
import type { LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath } from 'node:url';
import { note } from './journal.js';
import { LIBRARY, MODULE_SYNTAX } from './plain-module.js';

const INSTANCE = /\?instance=\d+$/;

export const resolve: ResolveHook = async (specifier, context, next) => {
  const instance = context.parentURL?.match(INSTANCE)?.[0];
  if (instance === undefined) return next(specifier, context);
  // From within the package, its own name leads to its own exports.
  if (LIBRARY.test(specifier)) return next(specifier, { ...context, parentURL: import.meta.url });
  if (!specifier.startsWith('.')) return next(specifier, context);

  // TypeScript authors write "./x", "./x.js" or "./x.ts" for the same file.
  const spellings = [specifier, specifier.replace(/\.(m?)js$/, '.$1ts'), `${specifier}.ts`, `${specifier}.js`];
  const found = spellings.find((spelling) => existsSync(new URL(spelling, context.parentURL)));
  const resolved = await next(found ?? specifier, context);
  return { ...resolved, url: resolved.url + instance };
};

export const load: LoadHook = async (url, context, next) => {
  if (url.startsWith('file:')) note('read', new URL(url));
  if (!INSTANCE.test(url) || !/\.(m?ts|[cm]?js)\?/i.test(url)) return next(url, context);
  const file = fileURLToPath(url);
  // Node knows extensions in lower case only, so it is told the format.
  if (/\.[cm]js$/i.test(file)) return next(url, { ...context, format: /mjs$/i.test(file) ? 'module' : 'commonjs' });
  const text = readFileSync(file, 'utf8');
  // `npm init` writes "type": "commonjs", which would make Node refuse a bot's `export default`.
  const format = MODULE_SYNTAX.test(text) ? 'module' : file.endsWith('.js') ? context.format : 'commonjs';
  if (/\.js$/i.test(file)) return next(url, { ...context, format });

  const { transform } = await import('esbuild');
  const target = `node${process.versions.node}`;
  const { code } = await transform(text, {
    loader: 'ts',
    format: 'esm',
    target,
    sourcemap: 'inline',
    sourcefile: file,
  });
  return { format: 'module', source: code, shortCircuit: true };
};
