about: From random weights to a team that scores, in about three minutes on two cores

defaults:
  task: hockey/score
  loadout: light
  environments: 64
  algorithm:
    name: ppo
    horizon: 32
    critic: [128, 128]
    gamma: 0.99
    lambda: 0.9
    entropy: 0.005

stages:
  - name: score
    policy:
      features: bearings
      hidden: [128, 128]
      activation: relu
      actions: [acceleration, steer, brake, nitro, drift]
      levels: { acceleration: 2, steer: 5 }
    options: { seconds: 20 }
    starts: { shot: 2, anywhere: 2, faceOff: 1 }
    rewards: { goal: 1, puckAdvance: 0.01, approach: 0.002 }
    algorithm: { learningRate: [0.001, 0.0002] }
    steps: 8M
