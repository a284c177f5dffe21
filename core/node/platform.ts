// What differs on Windows, wherever Touchline meets it.

export const isWindows = (): boolean => process.platform === 'win32';

/** A path as files, globs and other machines need it. Elsewhere than on Windows, a backslash is part of a name. */
export const withSlashes = (name: string): string => (isWindows() ? name.replaceAll('\\', '/') : name);

/** Whether a write failed because its reader has gone. On Windows, the libuv of Node 20 calls that the end of the file. */
export const isBrokenPipe = ({ code }: NodeJS.ErrnoException): boolean => code === 'EPIPE' || code === 'EOF';
