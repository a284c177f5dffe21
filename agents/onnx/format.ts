import protobuf from 'protobufjs';

/** The fields of ONNX's file format that we write or read. Their numbers are those of onnx.proto. */
const SCHEMA = `
  syntax = "proto2";
  message Model {
    optional int64 irVersion = 1;
    optional string producerName = 2;
    optional Graph graph = 7;
    repeated OperatorSet opsetImport = 8;
    repeated Entry metadataProps = 14;
  }
  message OperatorSet { optional int64 version = 2; }
  message Entry { optional string key = 1; optional string value = 2; }
  message Graph {
    repeated Node node = 1;
    optional string name = 2;
    repeated Tensor initializer = 5;
    repeated ValueInfo input = 11;
    repeated ValueInfo output = 12;
  }
  message Node {
    repeated string input = 1;
    repeated string output = 2;
    optional string opType = 4;
    repeated Attribute attribute = 5;
  }
  message Attribute {
    optional string name = 1;
    optional float f = 2;
    optional int64 i = 3;
    optional Graph g = 6;
    repeated int64 ints = 8;
    optional int32 type = 20;
  }
  message Tensor {
    repeated int64 dims = 1;
    optional int32 dataType = 2;
    optional string name = 8;
    optional bytes rawData = 9;
    repeated Entry externalData = 13;
  }
  message ValueInfo { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensorType = 1; }
  message TensorType { optional int32 elemType = 1; optional Shape shape = 2; }
  message Shape { repeated Dimension dim = 1; }
  message Dimension { optional int64 dimValue = 1; optional string dimParam = 2; }
`;

export const ModelMessage = protobuf.parse(SCHEMA).root.lookupType('Model');

type Entries = readonly { readonly key: string; readonly value: string }[];

interface Decoded {
  readonly metadataProps: Entries;
  readonly graph: { readonly initializer: readonly { readonly externalData: Entries }[] } | null;
}

/** A model's metadata, and the paths of any files that hold its weights. Throws if `bytes` are not a model. */
export function inspectModel(bytes: Uint8Array): { metadata: Record<string, string>; externalPaths: string[] } {
  const { metadataProps, graph } = ModelMessage.decode(bytes) as unknown as Decoded;
  if (!graph) throw new Error('it has no graph');
  const locations = graph.initializer
    .flatMap(({ externalData }) => externalData)
    .filter(({ key }) => key === 'location');
  return {
    metadata: Object.fromEntries(metadataProps.map(({ key, value }) => [key, value])),
    externalPaths: [...new Set(locations.map(({ value }) => value))],
  };
}

/** Adds keys that a model's metadata lacks. Protocol buffers merge when laid end to end, so the rest is untouched. */
export function withMetadata(bytes: Uint8Array, metadata: Readonly<Record<string, string>>): Uint8Array {
  const present = inspectModel(bytes).metadata;
  const metadataProps = Object.entries(metadata)
    .filter(([key]) => !(key in present))
    .map(([key, value]) => ({ key, value }));
  return Buffer.concat([bytes, ModelMessage.encode({ metadataProps }).finish()]);
}

interface Graph extends Record<'input' | 'output' | 'initializer', readonly { readonly name: string }[]> {
  node: readonly Record<'input' | 'output', readonly string[]>[];
}

/** A model of our own writing, cut down to those of its outputs that are among `names`, and to what they need. */
export function withOnlyOutputs(bytes: Uint8Array, names: readonly string[]): Uint8Array {
  const model = ModelMessage.decode(bytes);
  const { graph } = model as unknown as { graph: Graph };
  graph.output = graph.output.filter(({ name }) => names.includes(name));
  const needed = new Set(names);
  const isNeeded = ({ output }: Graph['node'][number]): boolean => output.some((name) => needed.has(name));
  // Each node comes after those that it reads.
  for (const node of graph.node.toReversed()) if (isNeeded(node)) node.input.forEach((name) => needed.add(name));
  graph.node = graph.node.filter(isNeeded);
  for (const part of ['input', 'initializer'] as const)
    graph[part] = graph[part].filter(({ name }) => needed.has(name));
  return ModelMessage.encode(model).finish();
}
