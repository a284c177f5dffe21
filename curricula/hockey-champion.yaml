about: The shipped build `champion`. It copies `tactician`, and then learns by PPO to beat it, itself and its past selves.

defaults:
  task: hockey/score
  loadout: light
  environments: 128
  starts: { restart: 3, faceOff: 1, anywhere: 3, defence: 0.5 }
  opponents: { self: 4, tactician: 3, chaser: 1 }
  rewards: { goal: 1, puckAdvance: 0.003, puckClearance: 0.002, approach: 0.0005 }
  algorithm:
    name: ppo
    horizon: 32
    minibatch: 1024
    epochs: 2
    critic: [192, 128]
    gamma: 0.993
    lambda: 0.92
  reportEvery: 10
  checkpointEvery: 100

stages:
  # A little entropy leaves the copy room to explore.
  - name: copy
    policy:
      features: bearings
      hidden: [192, 128, 128]
      activation: relu
      levels: { acceleration: 2, steer: 7 }
    opponents: { self: 3, chaser: 1 }
    environments: 64
    algorithm:
      name: dagger
      teacher: tactician
      horizon: 32
      reuse: 3
      memory: 100k
      learningRate: [0.002, 0.0005]
      entropy: 0.2
    steps: 1M

  # A critic that knew nothing would undo the copy with its first updates.
  - name: appraise
    freeze: policy
    algorithm: { learningRate: 0.001 }
    steps: 400k

  - name: compete
    algorithm: { learningRate: 0.0004, entropy: 0.005 }
    steps: 5.62M

  # Goals are rare, so most of an update is noise. A lower learning rate lets the policy settle higher.
  - name: league
    starts: { restart: 3, faceOff: 2, anywhere: 2 }
    opponents: { self: 3, tactician: 3, league: 1, chaser: 1 }
    league: { rivals: 2, games: 2 }
    algorithm: { learningRate: 0.00018, entropy: 0.002, lambda: 0.9 }
    checkpointEvery: 150
    steps: 16.79M
