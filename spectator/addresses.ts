/** Joins names into a path, whatever characters they have. */
export const pathOf = (...parts: string[]): string => parts.map(encodeURIComponent).join('/');

export const pageOf = (...parts: string[]): string => `#/${pathOf(...parts)}`;
