export const MEBIBYTE = 1024 * 1024;

export const inMebibytes = (bytes: number): string => `${Math.round(bytes / MEBIBYTE)} MiB`;
