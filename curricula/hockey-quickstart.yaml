about: From random weights to a team that scores, in about three minutes on two cores

stages:
  - name: score
    task: hockey/score
    options: { seconds: 30 }
    starts: { shot: 1, anywhere: 2, faceOff: 2 }
    opponents: { idle: 2, chaser: 1, self: 1 }
    rewards: { goal: 1, puckAdvance: 0.01, approach: 0.002 }
    loadout: light
    policy:
      features: bearings
      hidden: [128, 64]
      activation: relu
      levels: { acceleration: 2, steer: 5 }
    algorithm:
      name: ppo
      horizon: 32
      epochs: 2
      critic: [128, 64]
      lambda: 0.9
      learningRate: [0.001, 0.0001]
      entropy: [0.005, 0.001]
    environments: 96
    steps: 12M
