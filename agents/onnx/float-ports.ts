import protobuf from 'protobufjs';
import { ModelMessage } from './format.js';

/** All of a model that running it needs. What stays as bytes is carried over unread. */
const SCHEMA = `
  syntax = "proto2";
  message Outline {
    optional int64 irVersion = 1;
    optional Graph graph = 7;
    repeated bytes opsetImport = 8;
    repeated bytes functions = 25;
  }
  message Graph {
    repeated bytes node = 1;
    optional string name = 2;
    repeated bytes initializer = 5;
    repeated bytes input = 11;
    repeated bytes output = 12;
    repeated bytes valueInfo = 13;
    repeated bytes sparseInitializer = 15;
  }
`;

const Outline = protobuf.parse(SCHEMA).root.lookupType('Outline');
const [Node, Tensor, ValueInfo] = ['Node', 'Tensor', 'ValueInfo'].map((name) => ModelMessage.root.lookupType(name));

type Graph = Record<'node' | 'initializer' | 'input' | 'output', Uint8Array[]>;

interface Value {
  readonly name: string;
  readonly type?: { readonly tensorType?: { readonly elemType: number } };
}

/** The numbers of onnx.proto. */
const [FLOAT, STRING, FLOAT16, DOUBLE, BFLOAT16] = [1, 8, 10, 11, 16];
const INTEGER_ATTRIBUTE = 2;

const SUFFIX = ' as float32';

/** What a port of `withFloatPorts(model)` is called in the model itself. */
export const ownName = (name: string): string => (name.endsWith(SUFFIX) ? name.slice(0, -SUFFIX.length) : name);

/**
 * The same model, with a cast to float32 after each other output and from float32 before each other floating-point input.
 * JavaScript has no array for some of those types, and the runtime would hand over their raw bits.
 */
export function withFloatPorts(bytes: Uint8Array): Uint8Array {
  const model = Outline.decode(bytes);
  const { graph } = model as unknown as { graph: Graph };
  const nodes = graph.node.length;
  const isWeight = (name: string): boolean =>
    graph.initializer.some((tensor) => (Tensor.decode(tensor) as unknown as Value).name === name);

  graph.input = graph.input.map((port) => {
    const { name, type } = describe(port);
    if (![FLOAT16, DOUBLE, BFLOAT16].includes(type) || isWeight(name)) return port;
    graph.node.unshift(cast(name + SUFFIX, name, type));
    return asFloat(port, name);
  });
  graph.output = graph.output.map((port) => {
    const { name, type } = describe(port);
    if (type === FLOAT || type === STRING) return port;
    graph.node.push(cast(name, name + SUFFIX, FLOAT));
    return asFloat(port, name);
  });
  return graph.node.length === nodes ? bytes : Outline.encode(model).finish();
}

/** A port that is no tensor, or has no declared type, counts as float32 and so stays as it is. */
function describe(port: Uint8Array): { name: string; type: number } {
  const { name, type } = ValueInfo.decode(port) as unknown as Value;
  return { name, type: type?.tensorType?.elemType || FLOAT };
}

/** Protocol buffers merge when laid end to end, so the shape stays. */
const asFloat = (port: Uint8Array, name: string): Uint8Array =>
  Buffer.concat([port, ValueInfo.encode({ name: name + SUFFIX, type: { tensorType: { elemType: FLOAT } } }).finish()]);

function cast(from: string, to: string, type: number): Uint8Array {
  const attribute = [{ name: 'to', i: type, type: INTEGER_ATTRIBUTE }];
  return Node.encode({ opType: 'Cast', input: [from], output: [to], attribute }).finish();
}
