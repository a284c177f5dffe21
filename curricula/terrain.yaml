about: The shipped build `spider`. It learns to run on a plain, and then over hills and boulders, through balls and wind

defaults:
  task: terrain/run
  environments: 256
  checkpointEvery: 50
  reportEvery: 10
  algorithm:
    name: ppo
    optimiser: muon
    horizon: 32
    minibatch: 2048
    epochs: 2
    critic: [64, 64]
    gamma: 0.97
    lambda: 0.9
    learningRate: 0.003
    maxGradientNorm: 1
    entropy: 0.002
    targetKl: 0.04

# A new world costs as much as seven steps in it, so episodes are as long as a match.
stages:
  - name: plain
    policy: { hidden: [128, 64, 64], activation: elu }
    options: { seconds: 30, hills: 0, boulders: 0 }
    steps: 600k

  - name: hills
    options: { seconds: 30, hills: 0.8, boulders: 0.08, wind: 15 }
    steps: 800k

  - name: boulders
    options: { seconds: 30, hills: 1, boulders: 0.18, balls: 12 }
    steps: 1200k

  - name: everything
    options: { seconds: 30, hills: 1.3, boulders: 0.22, balls: 12, wind: 25 }
    algorithm: { name: ppo, targetKl: [0.04, 0.005] }
    steps: 1600k
