import { z } from 'zod';

/**
 * The value of an option that a user gives as a file. Whoever is given the path reads it once. From then on the asset
 * goes wherever the options go, so a worker, a bot and a replay need no file.
 */
export interface Asset<Content = unknown> {
  /** Of the content, and so the same however the file was saved. */
  readonly hash: string;
  readonly content: Content;
}

/** Turns a file into plain data, or throws an error that says what is wrong with it. */
export type AssetReader = (bytes: Uint8Array) => unknown;

/** The schema of an option that may be a file. Its value is then `{ hash, content }`, and travels with the match. */
export const assetOf = <Content>(content: z.ZodType<Content>): z.ZodType<Asset<Content>> =>
  z.object({ hash: z.string().max(64), content });
