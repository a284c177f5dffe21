/** Each folder of the source, with the folders it may import. */
const LAYERS = {
  core: [],
  mocap: ['core'],
  agents: ['core'],
  server: ['core', 'agents'],
  training: ['core', 'mocap', 'agents', 'server'],
};

const only = (name, folders, packages) => ({
  name,
  severity: 'error',
  from: { pathNot: `^(${folders})` },
  to: { path: `node_modules/(${packages})` },
});

export default {
  forbidden: [
    ...Object.entries(LAYERS).map(([layer, below]) => ({
      name: `${layer}-imports-downwards`,
      severity: 'error',
      from: { path: `^${layer}/` },
      to: { path: '^(core|mocap|agents|server|training|cli)/', pathNot: `^(${[layer, ...below].join('|')})/` },
    })),
    {
      name: 'spectator-imports-wire-types-only',
      severity: 'error',
      from: { path: '^spectator/' },
      to: { path: '^(?!spectator/|node_modules/)', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'generic-layers-import-no-game',
      severity: 'error',
      from: { path: '^(core|mocap|agents|server|training|spectator|cli)/' },
      to: { path: '^arenas/' },
    },
    {
      name: 'agents-server-and-training-import-no-body',
      severity: 'error',
      from: { path: '^(agents|server|training)/' },
      to: { path: '^core/bodies/' },
    },
    {
      name: 'a-game-imports-no-other-game',
      severity: 'error',
      from: { path: '^arenas/([^/]+)/' },
      to: { path: '^arenas/', pathNot: '^arenas/($1|humanoid)/' },
    },
    {
      name: 'rules-import-only-core',
      severity: 'error',
      from: { path: '^arenas/([^/]+)/rules/' },
      to: { pathNot: '^(core/(?!node/)|arenas/($1|humanoid)/rules/|node_modules/)', dependencyTypesNot: ['core'] },
    },
    {
      name: 'arenas-do-no-io',
      severity: 'error',
      from: { path: '^(core/(?!node/)|arenas/[^/]+/rules/)' },
      to: { dependencyTypes: ['core'] },
    },
    only('rapier-stays-in-physics', 'core/physics/', '@dimforge'),
    only('onnx-runtime-stays-in-onnx', 'agents/onnx/', 'onnxruntime'),
    only('tfjs-stays-in-the-engine', 'training/engine/', '@tensorflow'),
    only('bullmq-stays-in-the-queue', 'server/queue/', 'bullmq'),
    only('colyseus-stays-in-rooms', 'server/rooms/|spectator/', '@colyseus'),
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: {
    // "#games" leads into dist/, to the list of manifests. It is how the generic layers find a game by name.
    doNotFollow: { path: 'node_modules|^dist/' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
