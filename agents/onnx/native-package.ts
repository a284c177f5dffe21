import { createRequire } from 'node:module';

const SHARED = 'onnxruntime-node';
/** The same package under another name, so that installing Touchline changes nothing that others use. */
const OWN = 'touchline-onnxruntime-node';
const OLDEST_VERSION = '1.31.1';

/** A process can load only one copy of a version of ONNX Runtime, so the project's is preferred if it is recent enough. */
export function nativePackage(from = import.meta.url): string {
  try {
    const { version } = createRequire(from)(`${SHARED}/package.json`) as { version: string };
    return version.localeCompare(OLDEST_VERSION, 'en', { numeric: true }) >= 0 ? SHARED : OWN;
  } catch {
    return OWN;
  }
}
