import { createRequire, register } from 'node:module';
import { pathToFileURL } from 'node:url';

let hooksRegistered = false;

/**
 * Imports a user's JavaScript or TypeScript file on this thread. It may import "touchline" without installing it.
 * Each new `instance` evaluates the user's own files afresh; their packages stay loaded.
 */
export async function importUserModule(path: string, instance = 0): Promise<Record<string, unknown>> {
  if (!hooksRegistered) {
    register('./user-module-hooks.js', import.meta.url);
    process.setSourceMapsEnabled(true);
    hooksRegistered = true;
  }
  if (instance > 0) forgetUserCommonJs();
  return import(`${pathToFileURL(path).href}?instance=${instance}`);
}

function forgetUserCommonJs(): void {
  const { cache } = createRequire(import.meta.url);
  for (const file of Object.keys(cache)) if (!file.includes('node_modules')) delete cache[file];
}
