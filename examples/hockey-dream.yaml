about: The pipeline of maze-dream, on hockey seen from overhead. docs/concepts/world-models.md says how far it gets.

defaults:
  task: hockey/score
  options: { players: 1, seconds: 10 }
  reportEvery: 10

stages:
  - name: model
    policy:
      camera: { view: overhead, width: 32, height: 48, samples: 4 }
      noiseFloor: 8
      convolutions: [{ filters: 6, size: 4, stride: 4 }]
      activation: relu
    algorithm:
      name: learn-game
      player: chaser
      randomShare: 0.3
      episodes: 300
      sizes: { patch: 4, tiles: 48, memorySide: 12 }
      sequences: 8
      drawn: 2
    steps: 80k

  - name: dream
    inside: stage:model
    algorithm: { name: ppo, optimiser: muon, horizon: 32, epochs: 2, learningRate: [0.01, 0.001] }
    steps: 40k
