about: The shipped build `reinforce`, by REINFORCE with a baseline and then its off-policy phase

defaults:
  task: hockey/score
  loadout: light
  environments: 32
  checkpointEvery: 100

stages:
  # Against itself and simple bots. One block works the pedals, and another steers.
  - name: on-policy
    policy:
      features: bearings
      hidden: [128, 64]
      activation: relu
      actions: [[acceleration, brake, nitro], [steer]]
      levels: { acceleration: 2, steer: 5 }
    options: { seconds: 20 }
    starts: { shot: 2, anywhere: 3, restart: 3 }
    opponents: { self: 5, chaser: 2, random: 1 }
    rewards: { goal: 1, puckAdvance: 0.01, approach: 0.002 }
    algorithm:
      name: reinforce
      horizon: 64
      minibatch: 1024
      gamma: 0.97
      critic: [128, 64]
      learningRate: [0.0005, 0.0003]
      entropy: 0.02
    steps: 6M
