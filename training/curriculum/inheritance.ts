// Where a stage's policy and its first weights come from: nowhere, an earlier stage, or a build.
import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { checkFit, isHashOf, type Fit, type Layouts } from '../../agents/onnx/fit.js';
import { shippedBuilds } from '../../agents/onnx/shipped.js';
import { InputError, unknownName } from '../../core/errors.js';
import { tf, type Arrays } from '../engine/index.js';
import type { Features } from '../policy/features.js';
import { widened } from '../policy/normaliser.js';
import { Policy } from '../policy/policy.js';
import { policySettings, type PolicySettings } from '../policy/settings.js';
import { describeTrainable, readTrainable } from '../runs/trainable.js';
import type { OpenTask } from '../tasks/open-task.js';
import { FROM_KEYS } from './from-keys.js';
import { covers, fitOfStage, type ResolvedStage } from './resolved-stage.js';
import { SCRATCH } from './schema.js';
import type { StageScope } from './stage-scope.js';

/** One way in which a stage can go on from a policy that was made for some layouts. */
interface Transfer {
  /** The spelling of `from` that asks for this way. */
  readonly key?: string;
  readonly layouts: Layouts;
  policy(source: PolicySettings, name: string): PolicySettings;
  adapt?(weights: Arrays, policy: Policy): Arrays;
}

export async function resolveSource(
  scope: StageScope,
  task: OpenTask,
): Promise<Pick<ResolvedStage, 'from' | 'policy'>> {
  const { from: name = scope.earlierNames.at(-1) ?? SCRATCH, policy: own } = scope.stage;
  const [key = 'from', other] = [...FROM_KEYS, 'from'].filter((spelling) => spelling in scope.origin.written);
  if (other) scope.refuse([key], `A stage has either "${key}" or "${other}".`);
  if (name === SCRATCH || (own && hasNoPolicy(scope.findEarlier(name))))
    return { policy: own ?? policySettings.parse({}) };

  const transfers = transfersOf(task, own).filter((transfer) => key === 'from' || transfer.key === key);
  if (transfers.length === 0)
    scope.refuse([key], 'The features of this stage have no such part to take over. Use "from".');
  const { origin, subject, fit, policy: source } = await scope.at([key], () => findSource(scope, name, transfers));
  const transfer = transfers.find(({ layouts }) => isHashOf(fit.layout, layouts)) ?? transfers[0];
  await scope.at([key], () => checkFit(subject, fit, transfer.layouts));
  const policy = await scope.at([key], () => transfer.policy(source, name));
  if (own && transfer.key !== 'decoder' && !isDeepStrictEqual(own, policy)) {
    const advice = `Leave it out to keep that one, or add "from: ${SCRATCH}".`;
    scope.refuse(['policy'], `It differs from that of ${name}: ${JSON.stringify(policy)}. ${advice}`);
  }
  return { from: { ...origin, adapt: transfer.adapt }, policy };
}

/** A stage that fits a model needs none, and then leaves the choice to the next. */
const hasNoPolicy = (earlier?: ResolvedStage): boolean =>
  earlier?.algorithm.kind === 'model' && !earlier.from && !earlier.stage.policy;

/** A policy goes on whole in the same layouts. The task's feature sets declare any other ways. */
function transfersOf({ task, seats: [seat] }: OpenTask, own?: PolicySettings): Transfer[] {
  const transfers: Transfer[] = [];
  let wholeKey: string | undefined;
  for (const [features, featureSet] of Object.entries(task.features ?? {})) {
    if ((own?.features ?? features) !== features) continue;
    const { body, widens, encoders } = featureSet(tf, seat);
    if (encoders) wholeKey = 'encoders';
    if (widens) transfers.push(widening(features, widens));
    if (body?.decoderOf) transfers.push(onDecoder({ ...(own ?? policySettings.parse({})), features }, body.decoderOf));
  }
  return [{ key: wholeKey, layouts: seat, policy: (source) => source }, ...transfers];
}

/** The stage's own encoders, on the source's prior and decoder. */
const onDecoder = (own: PolicySettings, layouts: Layouts): Transfer => ({
  key: 'decoder',
  layouts,
  adapt: decoderIn,
  policy({ hidden, activation, latent }, name) {
    if (!latent) throw new InputError(`${name} has no decoder.`);
    return { ...own, hidden, activation, latent: { ...(own.latent ?? latent), prior: latent.prior } };
  },
});

/** The source's whole policy, with features that go on where its own end. */
const widening = (features: string, narrower: NonNullable<Features['widens']>): Transfer => ({
  key: 'encoders',
  layouts: narrower.layouts,
  adapt: encodersIn,
  policy(source, name) {
    if (source.features === narrower.features) return { ...source, features };
    throw new InputError(`${name} does not have the features "${narrower.features}".`);
  },
});

interface Source {
  readonly origin: NonNullable<ResolvedStage['from']>;
  readonly subject: string;
  readonly fit: Fit;
  readonly policy: PolicySettings;
}

function findSource(scope: StageScope, name: string, transfers: readonly Transfer[]): Source {
  const earlier = scope.findEarlier(name);
  if (earlier)
    return { origin: { stage: name }, subject: `The stage ${name}`, fit: fitOfStage(earlier), policy: earlier.policy };
  const shipped = Object.assign({}, ...transfers.toReversed().map(({ layouts }) => shippedBuilds(layouts.arena)));
  const folder = Object.hasOwn(shipped, name) ? shipped[name] : scope.locate(name);
  if (isAbsolute(folder)) return { origin: { folder }, ...describeTrainable(folder) };
  throw unknownName('earlier stage or build', name, [SCRATCH, ...scope.earlierNames, ...Object.keys(shipped)]);
}

/** For a stage that has its stage builds. */
export async function inheritedWeights({ request, from, stage, task, policy }: ResolvedStage): Promise<Arrays> {
  const found = request.from === undefined ? {} : await readTrainable(request.from);
  return withCopies(from?.adapt?.(found, new Policy(task, policy)) ?? found, stage.copy);
}

/** Of a source's weights, those that move the body, for a policy that brings encoders of its own. */
function decoderIn(weights: Arrays, { bottleneck, featureSize }: Policy): Arrays {
  const kept = Object.entries(weights).filter(([name]) => covers('prior', name) || covers('decoder', name));
  return { ...Object.fromEntries(kept), ...widened(weights, bottleneck!.sizes.body, featureSize) };
}

/** A source's weights, for a policy with more features, which count for nothing at first. */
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
function withCopies(weights: Arrays, copies: Readonly<Record<string, string>>): Arrays {
  const copied = Object.entries(copies).flatMap(([part, original]) =>
    Object.entries(weights)
      .filter(([name]) => covers(original, name))
      .map(([name, values]) => [part + name.slice(original.length), values]),
  );
  return { ...weights, ...Object.fromEntries(copied) };
}
