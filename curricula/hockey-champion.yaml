about: The shipped build `champion`, which plays one to four a side. It copies `tactician`, and then learns by PPO against itself and a league with exploiters.

defaults:
  task: hockey/score
  loadout: light
  environments: 192
  starts: &starts { restart: 3, faceOff: 2, anywhere: 3, defence: 0.5 }
  opponents: { self: 7, tactician: 1 }
  rewards: &rewards { goal: 1, puckAdvance: 0.002, puckClearance: 0.002, nitro: 0.004 }
  alongside:
    one: { task: hockey/score, options: { players: 1 }, starts: *starts, rewards: *rewards, environments: 20 }
    three: { task: hockey/score, options: { players: 3 }, starts: *starts, rewards: *rewards, environments: 6 }
    four: { task: hockey/score, options: { players: 4 }, starts: *starts, rewards: *rewards, environments: 5 }
  algorithm:
    name: ppo
    optimiser: muon
    horizon: 32
    minibatch: 2048
    epochs: 1
    critic: [160, 96]
    gamma: 0.993
    lambda: 0.9
    maxGradientNorm: 1
  reportEvery: 10
  checkpointEvery: 60

stages:
  # A little entropy leaves the copy room to explore.
  - name: copy
    policy:
      features: overview
      padded: true
      hidden: [160, 128, 96]
      activation: relu
      levels: { steer: 7 }
    environments: 48
    algorithm:
      name: dagger
      teacher: tactician
      optimiser: muon
      horizon: 32
      minibatch: 1024
      reuse: 2
      memory: 100k
      learningRate: [0.01, 0.002]
      entropy: 0.2
    steps: 600k

  # A critic that knew nothing would undo the copy with its first updates.
  - name: appraise
    freeze: policy
    algorithm: { learningRate: 0.004 }
    steps: 500k

  - name: compete
    algorithm: { epochs: 2, learningRate: [0.0016, 0.0011], entropy: 0.005 }
    steps: 26M

  - name: league
    starts: &late { restart: 3, faceOff: 3, anywhere: 2 }
    opponents: { self: 5, league: 1.5, tactician: 1.5 }
    league: { rivals: 2, games: 2, exploiters: { every: 4 } }
    algorithm: { epochs: 2, lambda: 0.85, learningRate: [0.0008, 0.0005], entropy: 0.004 }
    checkpointEvery: 50
    steps: 14M

  # Goals are rare, so most of an update is noise. A falling learning rate lets the policy settle higher.
  - name: settle
    starts: *late
    opponents: { self: 5.5, league: 2, tactician: 0.5 }
    league: { rivals: 2, games: 2, draw: hardest }
    algorithm: { epochs: 2, lambda: 0.85, learningRate: [0.0005, 0], entropy: [0.003, 0] }
    checkpointEvery: 50
    steps: 12M
