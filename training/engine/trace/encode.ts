import { ModelMessage } from '../../../agents/onnx/format.js';
import { nextOf } from '../loop.js';
import type { TensorShape, Shapes } from '../tf.js';
import { BATCH, ELEMENT, inOrder, op, spansBatch, type Attribute, type Constant, type Value } from './graph.js';

const IR_VERSION = 8;
const OPERATOR_SET = 18;
const ATTRIBUTE_TYPE = { float: 1, integer: 2, graph: 5, integers: 7 };

export type Outputs = Readonly<Record<string, { readonly value: Value; readonly shape: TensorShape }>>;

/** A trace as an ONNX file. With `anyBatch`, each axis of length BATCH takes any length. */
export const encode = (inputs: Shapes, outputs: Outputs, anyBatch = false): Uint8Array =>
  modelOf(graphOf(inputs, outputs, anyBatch));

/** The trace of a loop's step, as a file that takes any number of steps. Its inputs and `report` gain an axis for them. */
export function encodeScan(state: Shapes, inputs: Shapes, outputs: Outputs): Uint8Array {
  // Scan matches ports by their places. A name may be given a value only once, so those of its body differ from its own.
  const results = [...Object.keys(state).map(nextOf), 'report'];
  const body = graphOf(
    { ...state, ...inputs },
    Object.fromEntries(results.map((name) => [`step:${name}`, outputs[name]])),
    false,
  );
  const steps = (shape: TensorShape): object[] => [{ dimParam: 'steps' }, ...fixedAxes(shape)];
  const input = [
    ...Object.entries(state).map(([name, shape]) => portOf(name, fixedAxes(shape))),
    ...Object.entries(inputs).map(([name, shape]) => portOf(name, steps(shape))),
  ];
  const output = results.map((name) => portOf(name, (name === 'report' ? steps : fixedAxes)(outputs[name].shape)));
  const attribute = [
    { name: 'body', type: ATTRIBUTE_TYPE.graph, g: body },
    describeAttribute(['num_scan_inputs', Object.keys(inputs).length]),
  ];
  const scan = { opType: 'Scan', input: input.map(({ name }) => name), output: results, attribute };
  return modelOf({ name: 'steps', input, output, node: [scan] });
}

function modelOf(graph: object): Uint8Array {
  const model = { irVersion: IR_VERSION, producerName: 'touchline', opsetImport: [{ version: OPERATOR_SET }], graph };
  return ModelMessage.encode(model).finish();
}

function graphOf(inputs: Shapes, outputs: Outputs, anyBatch: boolean): object {
  const names = new Map<Value, string>();
  for (const [name, { value }] of Object.entries(outputs)) {
    // An input, a constant or a second use of one result needs a copy to bear the output's name.
    names.set(value.kind === 'operation' && !names.has(value) ? value : op('Identity', [value]), name);
  }
  const values = inOrder([...names.keys()]);
  values.forEach((value, index) => {
    if (!names.has(value)) names.set(value, value.kind === 'input' ? value.name : `#${index}`);
  });

  const constants = values.filter((value) => value.kind === 'constant');
  if (anyBatch && constants.some(fixesBatch)) {
    throw new Error('An exported function cannot fill, tile or slice along its batch. Use zerosLike or broadcasting.');
  }
  return {
    name: 'touchline',
    input: Object.entries(inputs).map(([name, shape]) => describePort(name, shape, anyBatch)),
    output: Object.entries(outputs).map(([name, { shape }]) => describePort(name, shape, anyBatch)),
    initializer: constants.map((constant) => describeConstant(names.get(constant)!, constant)),
    node: values
      .filter((value) => value.kind === 'operation')
      .map((operation) => ({
        opType: operation.type,
        input: operation.operands.map((operand) => names.get(operand)),
        output: [names.get(operation)],
        attribute: Object.entries(operation.attributes).map(describeAttribute),
      })),
  };
}

const fixesBatch = ({ shape, values }: Constant): boolean =>
  shape.some(spansBatch) || (values instanceof BigInt64Array && values.some((value) => spansBatch(Number(value))));

function describePort(name: string, shape: TensorShape, anyBatch: boolean): object {
  const free = (length: number): object => ({ dimParam: length === BATCH ? 'batch' : `batch*${length / BATCH}` });
  const dim = shape.map((length) => (anyBatch && spansBatch(length) ? free(length) : { dimValue: length }));
  return portOf(name, dim);
}

const fixedAxes = (shape: TensorShape): object[] => shape.map((dimValue) => ({ dimValue }));

const portOf = (name: string, dim: readonly object[]): { name: string; type: object } => ({
  name,
  type: { tensorType: { elemType: ELEMENT.float32, shape: { dim } } },
});

function describeConstant(name: string, { element, shape, values }: Constant): object {
  const rawData = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  return { name, dims: shape, dataType: ELEMENT[element], rawData };
}

function describeAttribute([name, value]: [string, Attribute]): object {
  if (typeof value === 'number') return { name, type: ATTRIBUTE_TYPE.integer, i: value };
  if ('float' in value) return { name, type: ATTRIBUTE_TYPE.float, f: value.float };
  return { name, type: ATTRIBUTE_TYPE.integers, ints: value };
}
