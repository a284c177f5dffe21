about: The shipped build `champion`, by PPO from random weights, against scripted bots, itself and its past selves

defaults:
  task: hockey/score
  loadout: light
  environments: 128
  checkpointEvery: 100
  reportEvery: 10
  algorithm:
    name: ppo
    horizon: 32
    minibatch: 1024
    epochs: 2
    critic: [192, 128]

stages:
  # Reaching the puck and driving it at the goal, with rewards for both.
  - name: strike
    policy:
      features: bearings
      hidden: [192, 128, 128]
      activation: relu
      actions: [acceleration, steer, brake, nitro, drift]
      levels: { acceleration: 2, steer: 5 }
    options: { seconds: 20 }
    starts: { shot: 2, anywhere: 4, restart: 2 }
    opponents: { self: 3, chaser: 1 }
    rewards: { goal: 1, puckAdvance: 0.01, approach: 0.002 }
    algorithm: { learningRate: [0.001, 0.0006], gamma: 0.99, lambda: 0.9, entropy: 0.005 }
    steps: 15M
