// On Linux x64, installing onnxruntime-node downloads CUDA libraries that Touchline never loads, and if that fails npm drops the
// whole package. A dependency cannot set the variable that stops it, but the installer leaves alone any file that is already there.
// npm runs every preinstall before any postinstall, so this puts empty files in their place. It does so only in Touchline's own
// copy, which is installed under a name that no other package imports.
import { appendFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';

const OWN_COPY = 'touchline-onnxruntime-node';
const require = createRequire(import.meta.url);

function standInForDownloads() {
  const root = dirname(require.resolve(`${OWN_COPY}/package.json`));
  // pnpm makes the name a link to a copy that others share.
  if (basename(root) !== OWN_COPY) return;
  const { requirements, manifests } = require(`${OWN_COPY}/script/install-metadata.js`);
  const platform = `${process.platform}/${process.arch}`;
  const files = (requirements[platform] ?? []).flatMap((name) => Object.keys(manifests[`${platform}:${name}`]));
  for (const file of files) appendFileSync(join(root, 'bin/napi-v6', platform, file), '');
}

try {
  standInForDownloads();
} catch (error) {
  // The runtime is optional, so nothing about it may stop an install.
  console.warn(`Left ${OWN_COPY} as it is: ${error.message.split('\n')[0]}`);
}
