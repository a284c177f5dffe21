import { createRequire, register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { types } from 'node:util';
import type { BuildFailure } from 'esbuild';
import { packageFile } from './package-file.js';

let hooksRegistered = false;

/**
 * Imports a user's JavaScript or TypeScript file on this thread. It may import "touchline" without installing it.
 * Each new `instance` evaluates the user's own files afresh; their packages stay loaded.
 * The first instance of a plain module can do without `hooks`, and so can any instance of a lone one.
 */
export async function importUserModule(path: string, instance = 0, hooks = true): Promise<Record<string, unknown>> {
  if (hooks && !hooksRegistered) {
    register(pathToFileURL(packageFile('dist/core/node/user-module-hooks.js')));
    hooksRegistered = true;
  }
  process.setSourceMapsEnabled(true);
  if (instance > 0) forgetUserCommonJs();
  try {
    const { href } = pathToFileURL(path);
    if (hooks || instance > 0) return await import(`${href}?instance=${instance}`);
    return requireModule(path) ?? (await import(href));
  } catch (error) {
    throw (error instanceof SyntaxError && (await locateSyntaxError(path))) || error;
  }
}

/** This is quicker than a first `import`, which starts Node's thread pool. It leaves top-level await and CommonJS to that. */
function requireModule(path: string): Record<string, unknown> | undefined {
  if (!process.features.require_module) return;
  try {
    const exports = createRequire(import.meta.url)(path);
    return types.isModuleNamespaceObject(exports) ? exports : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | null)?.code !== 'ERR_REQUIRE_ASYNC_MODULE') throw error;
  }
}

/** Node does not say where a module's syntax error is. A bundler does. */
async function locateSyntaxError(path: string): Promise<SyntaxError | undefined> {
  const { build } = await import('esbuild');
  const flags = { bundle: true, packages: 'external', platform: 'node', format: 'esm', logLevel: 'silent' } as const;
  const { errors } = await build({ ...flags, entryPoints: [path], write: false }).catch(
    (failure: BuildFailure) => failure,
  );
  const [{ location, text } = { location: null, text: '' }] = errors;
  return location ? new SyntaxError(`${location.file}:${location.line}:${location.column + 1}: ${text}`) : undefined;
}

function forgetUserCommonJs(): void {
  const { cache } = createRequire(import.meta.url);
  for (const file of Object.keys(cache)) if (!file.includes('node_modules')) delete cache[file];
}
