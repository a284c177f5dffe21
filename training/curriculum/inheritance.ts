// Where a stage's policy and its first weights come from: nowhere, an earlier stage, or a build.
import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Layouts } from '../../agents/onnx/fit.js';
import { shippedBuilds } from '../../agents/onnx/shipped.js';
import { DRILL_LAYOUTS } from '../../arenas/football/skills/layout.js';
import { PRACTICE_LAYOUTS } from '../../arenas/humanoid/rules/layout.js';
import { InputError, unknownName } from '../../core/errors.js';
import type { Arrays } from '../engine/index.js';
import { widened } from '../policy/normaliser.js';
import { Policy, policySettings } from '../policy/policy.js';
import { describeTrainable, readTrainable } from '../runs/trainable.js';
import { checkStageFit, type StageScope } from './stage-scope.js';
import { covers, type ResolvedStage } from './resolved-stage.js';
import { SCRATCH } from './schema.js';

type Inheritance = Pick<ResolvedStage, 'from' | 'policy'>;

export async function planInheritance(scope: StageScope, seat: Layouts): Promise<Inheritance> {
  const { from = scope.earlierNames.at(-1) ?? SCRATCH, policy, decoder, encoders } = scope.stage;
  if (encoders !== undefined) return scope.at(['encoders'], () => onEncoders(scope, encoders, seat));
  if (decoder !== undefined) return scope.at(['decoder'], () => onDecoder(scope, decoder));
  if (from === SCRATCH) return { policy: policy ?? policySettings.parse({}) };
  const source = await scope.at(['from'], () => sourceOf(scope, from, seat));
  if (policy && !isDeepStrictEqual(policy, source.policy)) {
    const advice = `Leave it out to keep that one, or add "from: ${SCRATCH}".`;
    scope.refuse(['policy'], `It differs from that of ${from}: ${JSON.stringify(source.policy)}. ${advice}`);
  }
  return source;
}

/** For a stage that has its stage builds. */
export async function inheritedWeights({ request: { from }, stage, task, policy }: ResolvedStage): Promise<Arrays> {
  const found = from === undefined ? {} : await readTrainable(from);
  if (stage.decoder === undefined && stage.encoders === undefined) return withCopies(found, stage.copy);
  return withCopies(
    (stage.decoder === undefined ? encodersIn : decoderIn)(found, new Policy(task, policy)),
    stage.copy,
  );
}

/** The stage's own encoders, on the prior and decoder of a motor build. */
function onDecoder(scope: StageScope, name: string): Inheritance {
  const { from, policy: own = policySettings.parse({}) } = scope.stage;
  if (from !== undefined) throw new InputError('A stage has either "decoder" or "from".');
  const source = sourceOf(scope, name, PRACTICE_LAYOUTS);
  const { hidden, activation, latent } = source.policy;
  if (!latent) throw new InputError(`${name} has no decoder.`);
  return {
    ...source,
    policy: { ...own, hidden, activation, latent: { ...(own.latent ?? latent), prior: latent.prior } },
  };
}

/** The policy of a build of drills, with features that go on where its own end. */
function onEncoders(scope: StageScope, name: string, seat: Layouts): Inheritance {
  const { from, decoder, policy } = scope.stage;
  if ((from ?? decoder ?? policy) !== undefined)
    throw new InputError('A stage with "encoders" has no "from", "decoder" or "policy".');
  const source = sourceOf(scope, name, DRILL_LAYOUTS);
  if (source.policy.features !== 'footwork') throw new InputError(`${name} does not have the features "footwork".`);
  if (seat.arena === DRILL_LAYOUTS.arena) return source;
  return { ...source, policy: { ...source.policy, features: 'contest' } };
}

function sourceOf(scope: StageScope, from: string, seat: Layouts): Inheritance {
  const resolved = scope.findEarlier(from);
  if (resolved) {
    checkStageFit(resolved, seat);
    return { from: { stage: from }, policy: resolved.policy };
  }
  const shipped = shippedBuilds(seat.arena);
  const folder = Object.hasOwn(shipped, from) ? shipped[from] : scope.locate(from);
  if (!isAbsolute(folder)) {
    throw unknownName('earlier stage or build', from, [SCRATCH, ...scope.earlierNames, ...Object.keys(shipped)]);
  }
  return { from: { folder }, policy: describeTrainable(folder, seat) };
}

/** Of a motor build's weights, those that move the body, for a policy that brings encoders of its own. */
function decoderIn(weights: Arrays, { bottleneck, featureSize }: Policy): Arrays {
  const kept = Object.entries(weights).filter(([name]) => covers('prior', name) || covers('decoder', name));
  return { ...Object.fromEntries(kept), ...widened(weights, bottleneck!.bodySize, featureSize) };
}

/** The weights of a build of drills, for a policy with more features, which count for nothing at first. */
function encodersIn(weights: Arrays, { bottleneck, featureSize }: Policy): Arrays {
  const { encoders } = bottleneck!;
  const firstLayers = [...Object.keys(encoders), 'critic'].filter((name) => `${name}/0/bias` in weights);
  const longer = firstLayers.map((name) => {
    const rows = new Float32Array(featureSize * weights[`${name}/0/bias`].length);
    rows.set(weights[`${name}/0/weight`]);
    return [`${name}/0/weight`, rows];
  });
  return { ...weights, ...Object.fromEntries(longer), ...widened(weights, Infinity, featureSize) };
}

/** `copies` names, for each part, the one that it starts as. */
function withCopies(weights: Arrays, copies: Readonly<Record<string, string>> = {}): Arrays {
  const copied = Object.entries(copies).flatMap(([part, original]) =>
    Object.entries(weights)
      .filter(([name]) => covers(original, name))
      .map(([name, values]) => [part + name.slice(original.length), values]),
  );
  return { ...weights, ...Object.fromEntries(copied) };
}
