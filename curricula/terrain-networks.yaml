about: Four kinds of policy each learn to run on a plain, from random weights and with the same budget

defaults:
  task: terrain/run
  options: { hills: 0, boulders: 0 }
  from: scratch
  steps: 600k
  environments: 256
  checkpointEvery: 100
  reportEvery: 7
  algorithm:
    name: ppo
    optimiser: muon
    horizon: 32
    minibatch: 2048
    epochs: 3
    critic: [128, 64]
    gamma: 0.97
    lambda: 0.9
    learningRate: 0.003
    maxGradientNorm: 1
    entropy: 0.002
    targetKl: 0.04

stages:
  - name: one-layer
    policy: { hidden: [128], activation: elu }

  - name: three-layer
    policy: { hidden: [128, 64, 64], activation: elu }

  - name: convolutional
    policy: { frames: 3, convolutions: [{ filters: 16, size: 4, stride: 4 }], hidden: [64], activation: elu }

  - name: recurrent
    policy: { recurrent: { size: 48, unroll: 8 }, hidden: [64], activation: elu }
