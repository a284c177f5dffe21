/** Each folder of src/, with the folders it may import. */
const LAYERS = {
  common: [],
  arenas: ['common'],
  mocap: ['common', 'arenas'],
  agents: ['common', 'arenas'],
  server: ['common', 'arenas', 'agents'],
  training: ['common', 'arenas', 'mocap', 'agents', 'server'],
};

const only = (name, folders, packages) => ({
  name,
  severity: 'error',
  from: { pathNot: `^src/(${folders})` },
  to: { path: `node_modules/(${packages})` },
});

export default {
  forbidden: [
    ...Object.entries(LAYERS).map(([layer, below]) => ({
      name: `${layer}-imports-downwards`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: { path: '^src/', pathNot: `^src/(${[layer, ...below].join('|')})/` },
    })),
    {
      name: 'spectator-imports-wire-types-only',
      severity: 'error',
      from: { path: '^src/spectator/' },
      to: { path: '^src/(?!spectator/)', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'no-game-in-the-spine',
      severity: 'error',
      from: { path: '^src/(server|cli|spectator)/' },
      to: { path: '/(hockey|football|drills|racing|battle|terrain|maze)/' },
    },
    { name: 'arenas-do-no-io', severity: 'error', from: { path: '^src/arenas/' }, to: { dependencyTypes: ['core'] } },
    only('rapier-stays-in-physics', 'arenas/physics/', '@dimforge'),
    only('onnx-runtime-stays-in-onnx', 'agents/onnx/', 'onnxruntime'),
    only('tfjs-stays-in-the-engine', 'training/engine/', '@tensorflow'),
    only('bullmq-stays-in-the-queue', 'server/queue/', 'bullmq'),
    only('colyseus-stays-in-rooms', 'server/rooms/|spectator/', '@colyseus'),
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
