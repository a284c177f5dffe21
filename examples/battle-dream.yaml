about: The pipeline of maze-dream, on the fight in the first person. docs/concepts/world-models.md says how far it gets.

defaults:
  task: battle/fight
  options: { seconds: 15 }
  reportEvery: 10

stages:
  - name: model
    policy:
      camera: { view: eye, width: 40, height: 24 }
      noiseFloor: 8
      convolutions: [{ filters: 6, size: 4, stride: 4 }]
      activation: relu
    algorithm:
      name: learn-game
      player: hunter
      against: random
      randomShare: 0.3
      episodes: 300
      sizes: { patch: 4, tiles: 48, memorySide: 16 }
      sequences: 8
      drawn: 2
    steps: 120k

  - name: dream
    inside: stage:model
    algorithm: { name: ppo, optimiser: muon, horizon: 32, epochs: 2, learningRate: [0.01, 0.001] }
    steps: 40k
