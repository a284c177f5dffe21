// Where a stage's policy and its first weights come from: nowhere, an earlier stage, or a build.
import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Layouts } from '../../agents/onnx/fit.js';
import { shippedBuilds } from '../../agents/onnx/shipped.js';
import { PRACTICE_LAYOUTS } from '../../arenas/practice/layout.js';
import { InputError, unknownName } from '../../common/errors.js';
import type { Arrays } from '../engine/index.js';
import { widened } from '../policy/normaliser.js';
import { Policy, policySettings } from '../policy/policy.js';
import { describeTrainable, readTrainable } from '../runs/trainable.js';
import { checkLessonFit, type Draft } from './draft.js';
import { covers, locate, type Lesson } from './lesson.js';
import { SCRATCH } from './schema.js';

type Inheritance = Pick<Lesson, 'from' | 'policy'>;

export async function planInheritance(draft: Draft, seat: Layouts): Promise<Inheritance> {
  const { from = draft.earlierNames.at(-1) ?? SCRATCH, policy, decoder } = draft.stage;
  if (decoder !== undefined) return draft.at(['decoder'], () => onDecoder(draft, decoder));
  if (from === SCRATCH) return { policy: policy ?? policySettings.parse({}) };
  const source = await draft.at(['from'], () => sourceOf(draft, from, seat));
  if (policy && !isDeepStrictEqual(policy, source.policy)) {
    const advice = `Leave it out to keep that one, or add "from: ${SCRATCH}".`;
    draft.refuse(['policy'], `It differs from that of ${from}: ${JSON.stringify(source.policy)}. ${advice}`);
  }
  return source;
}

/** `folderOf` finds an earlier stage's build, which by now has been trained. */
export async function inheritedWeights(lesson: Lesson, folderOf: (stage: string) => string): Promise<Arrays> {
  const { from, stage, task, policy } = lesson;
  const found = from ? await readTrainable('stage' in from ? folderOf(from.stage) : from.folder) : {};
  return withCopies(stage.decoder === undefined ? found : decoderIn(found, new Policy(task, policy)), stage.copy);
}

/** The stage's own encoders, on the prior and decoder of a motor build. */
function onDecoder(draft: Draft, name: string): Inheritance {
  const { from, policy: own = policySettings.parse({}) } = draft.stage;
  if (from !== undefined) throw new InputError('A stage has either "decoder" or "from".');
  const source = sourceOf(draft, name, PRACTICE_LAYOUTS);
  const { hidden, activation, latent } = source.policy;
  if (!latent) throw new InputError(`${name} has no decoder.`);
  return {
    ...source,
    policy: { ...own, hidden, activation, latent: { ...(own.latent ?? latent), prior: latent.prior } },
  };
}

function sourceOf(draft: Draft, from: string, seat: Layouts): Inheritance {
  const lesson = draft.findEarlier(from);
  if (lesson) {
    checkLessonFit(lesson, seat);
    return { from: { stage: from }, policy: lesson.policy };
  }
  const shipped = shippedBuilds(seat.arena);
  const folder = Object.hasOwn(shipped, from) ? shipped[from] : locate(draft.folder, from);
  if (!isAbsolute(folder)) {
    throw unknownName('earlier stage or build', from, [SCRATCH, ...draft.earlierNames, ...Object.keys(shipped)]);
  }
  return { from: { folder }, policy: describeTrainable(folder, seat) };
}

/** Of a motor build's weights, those that move the body, for a policy that brings encoders of its own. */
function decoderIn(weights: Arrays, { bottleneck, featureSize }: Policy): Arrays {
  const kept = Object.entries(weights).filter(([name]) => covers('prior', name) || covers('decoder', name));
  return { ...Object.fromEntries(kept), ...widened(weights, bottleneck!.bodySize, featureSize) };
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
