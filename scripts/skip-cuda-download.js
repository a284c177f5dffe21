// On Linux x64, installing onnxruntime-node downloads CUDA libraries that Touchline never loads, and if that fails npm drops the
// whole package. A dependency cannot set the variable that stops it, but the installer leaves alone any file that is already there.
// npm runs every preinstall before any postinstall, so this puts empty files in their place.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const RUNTIME = 'onnxruntime-node';
const require = createRequire(import.meta.url);

/** A project that depends on the runtime itself may want the real libraries. */
function projectUsesRuntime() {
  const file = join(process.env.npm_config_local_prefix ?? '.', 'package.json');
  if (!existsSync(file)) return false;
  const { dependencies, devDependencies, optionalDependencies } = JSON.parse(readFileSync(file, 'utf8').trim());
  return RUNTIME in { ...dependencies, ...devDependencies, ...optionalDependencies };
}

function standInForDownloads() {
  const root = dirname(require.resolve(`${RUNTIME}/package.json`));
  const { requirements, manifests } = require(`${RUNTIME}/script/install-metadata.js`);
  const platform = `${process.platform}/${process.arch}`;
  const files = (requirements[platform] ?? []).flatMap((name) => Object.keys(manifests[`${platform}:${name}`]));
  for (const file of files) appendFileSync(join(root, 'bin/napi-v6', platform, file), '');
}

try {
  if (!projectUsesRuntime()) standInForDownloads();
} catch (error) {
  // The runtime is optional, so nothing about it may stop an install.
  console.warn(`Left ${RUNTIME} as it is: ${error.message}`);
}
