import { sizeOf, type TensorShape } from '../tf.js';

/** Stands for the length of a batch in an exported function. It is a prime, so it shows in any product of lengths. */
export const BATCH = 10007;

export const spansBatch = (length: number): boolean => length > 0 && length % BATCH === 0;

/** ONNX's codes for the types of element. */
export const ELEMENT = { float32: 1, int32: 6, int64: 7, bool: 9 } as const;
export type Element = keyof typeof ELEMENT;

/** A number is a whole number; a float is wrapped. */
export type Attribute = number | readonly number[] | { readonly float: number };

interface Input {
  readonly kind: 'input';
  readonly name: string;
}

export interface Constant {
  readonly kind: 'constant';
  readonly element: Element;
  readonly shape: TensorShape;
  readonly values: Float32Array | Int32Array | Uint8Array | BigInt64Array;
}

export interface Operation {
  readonly kind: 'operation';
  readonly type: string;
  readonly operands: readonly Value[];
  readonly attributes: Readonly<Record<string, Attribute>>;
}

/** A tensor as the way to compute it. Values refer to their operands, so an output is its whole graph. */
export type Value = Input | Constant | Operation;

/** An ONNX operator (https://onnx.ai/onnx/operators/) applied to its operands. */
export const op = (type: string, operands: readonly Value[], attributes: Operation['attributes'] = {}): Value => ({
  kind: 'operation',
  type,
  operands,
  attributes,
});

export const floats = (values: readonly number[], shape: TensorShape = [values.length]): Value => ({
  kind: 'constant',
  element: 'float32',
  shape,
  values: Float32Array.from(values),
});

export const float = (value: number): Value => floats([value], []);

export const integers = (values: readonly number[], shape: TensorShape = [values.length]): Value => ({
  kind: 'constant',
  element: 'int64',
  shape,
  values: BigInt64Array.from(values, BigInt),
});

export const cast = (value: Value, element: Element): Value => op('Cast', [value], { to: ELEMENT[element] });

export function reshape(value: Value, from: TensorShape, to: TensorShape): Value {
  if (from.length === to.length && from.every((length, axis) => length === to[axis])) return value;
  const batchAxis = sizeOf(to) > 0 ? to.findIndex(spansBatch) : -1;
  return op('Reshape', [value, integers(to.map((length, axis) => (axis === batchAxis ? -1 : length)))]);
}

/** All that `outputs` depend on, each after its operands. It does not recurse, as an unrolled network is deep. */
export function inOrder(outputs: readonly Value[]): Value[] {
  const done = new Set<Value>();
  const pending = outputs.toReversed();
  while (pending.length > 0) {
    const value = pending.at(-1)!;
    const next = value.kind === 'operation' ? value.operands.find((operand) => !done.has(operand)) : undefined;
    if (next) pending.push(next);
    else done.add(pending.pop()!);
  }
  return [...done];
}
