import { fileURLToPath } from 'node:url';

/** The absolute path of a file that ships with Touchline, given from the package's root. */
export const packageFile = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
