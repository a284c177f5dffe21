import type { Seat } from '../../agents/agent.js';
import type { Layouts } from '../../agents/onnx/fit.js';
import type { ActionLayout } from '../../core/layout.js';
import type { Tensor, tf } from '../engine/index.js';

/** Presents observations to a network in a form that is easier to learn from. It becomes part of the policy's graph. */
export type FeatureSet = (ops: typeof tf, seat: Seat) => Features;

/** How a policy turns observations into a network's inputs, and its outputs into actions. */
export interface Features {
  /** From `[players, observation size]` to `[players, any size]`. */
  of(observations: Tensor): Tensor;
  /** Where `of` mirrors the game: the same mirror on actions. Twice over, it changes nothing. */
  mirror?(actions: Tensor, observations: Tensor): Tensor;
  /** Where the network decides something other than the arena's actions, such as corrections to a known pose. */
  readonly decisions?: {
    readonly layout: ActionLayout;
    toActions(decisions: Tensor, observations: Tensor): Tensor;
    fromActions(actions: Tensor, observations: Tensor): Tensor;
  };
  /** For a policy with a latent: the first features of `of`, which come from an observation's first `size` numbers. */
  readonly body?: {
    readonly size: number;
    of(proprioception: Tensor): Tensor;
    /** How many numbers the latent has, and the standard deviations of the prior to which each is clipped. */
    readonly latent?: { readonly size: number; readonly limit: number };
    /** A stage may start `from` a build for these layouts. It keeps that build's prior and decoder, under new encoders. */
    readonly decoderOf?: Layouts;
  };
  /** For a latent with several encoders: their names. The last features of `of` are 1 for the one in charge. */
  readonly encoders?: readonly string[];
  /** For the encoders' priors: the observations with no trace of the target. */
  blinded?(observations: Tensor): Tensor;
  /** Where `of` starts with all of another task's features. A stage may start `from` a policy that was trained on those. */
  readonly widens?: { readonly features: string; readonly layouts: Layouts };
}
