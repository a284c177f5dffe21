about: The shipped build `champion`. It learns by QR-SAC to lap generated circuits alone, and then to race on them.

defaults:
  task: racing/race
  environments: 32
  algorithm:
    name: qr-sac
    optimiser: muon
    decay: 0.02
    critic: [192, 128, 64]
    returnSteps: 5
    gamma: 0.98
    targetRate: 0.15
    policyRate: 0.3
    horizon: 64
    minibatch: 1024
    reuse: 3
    memory: 500k
    warmUp: 60k
    maxGradientNorm: 100
    overlap: false
  reportEvery: 24
  checkpointEvery: 400

stages:
  # A rough copy of `pursuit` saves learning to keep moving, and shows the normaliser other cars before it is frozen.
  - name: copy
    policy: { features: pacenotes, hidden: [128, 128], activation: relu, squash: true }
    options: { track: random, seconds: 20 }
    starts: { alone: 4, traffic: 2, recovery: 0.5, grid: 0.3 }
    opponents: self
    environments: 16
    algorithm:
      name: dagger
      teacher: pursuit
      teacherShare: [0.8, 0.4]
      optimiser: muon
      horizon: 32
      minibatch: 512
      reuse: 6
      memory: 100k
      learningRate: [0.008, 0.001]
      entropy: 0.5
    steps: 200k

  # The critics are new, so the policy moves slowly. A trial's cars start far apart, and share the cost of its circuit.
  - name: trials
    task: racing/time-trial
    options: { track: random, seconds: 50, players: 4 }
    starts: { alone: 30, recovery: 1 }
    rewards: { progress: 5, momentum: 5, offCourse: -0.5, wall: -0.3, tyreSlip: -0.1 }
    freeze: normaliser
    algorithm:
      learningRate: [0.004, 0.0004]
      policyRate: 0.1
      entropy: [0.01, 0.004]
      gamma: 0.97
      horizon: 48
      memory: 300k
      warmUp: 200k
    steps: 900k

  # It learns to use the whole width, and to steer smoothly.
  - name: line
    task: racing/time-trial
    options: { track: random, seconds: 50, players: 4 }
    starts: { alone: 50, recovery: 1 }
    rewards: { progress: 5, momentum: 5, offCourse: -0.5, wall: -0.3, tyreSlip: -0.1, offLine: -0.015, sawing: -0.06 }
    freeze: normaliser
    algorithm: { learningRate: [0.002, 0.0001], entropy: [0.004, 0.001], reuse: 4 }
    steps: 2M

  # It learns to drive among other cars, but only to follow them.
  - name: traffic
    options: { track: random, seconds: 50 }
    starts: { alone: 3, traffic: 2.5, grid: 2, chicane: 0.7, slipstream: 1, defence: 0.7, recovery: 0.1 }
    rewards:
      progress: 5
      momentum: 5
      offCourse: -0.6
      wall: -0.3
      tyreSlip: -0.1
      offLine: -0.008
      sawing: -0.06
      passing: 0.15
      collision: -1
      rearEnd: -0.03
      unsporting: -2
    opponents: { pursuit: 7, league: 1 }
    league: { size: 4, rivals: 1, games: 2 }
    freeze: normaliser
    algorithm: { learningRate: [0.002, 0.0002], entropy: [0.004, 0.002], reuse: 4, warmUp: 150k }
    steps: 2M

  # Contact is cheap, and many episodes start in the middle of a pass.
  - name: passing
    options: { track: random, seconds: 25 }
    starts: { alone: 1, attack: 4, traffic: 2, grid: 2, slipstream: 1, recovery: 0.1 }
    rewards:
      progress: 5
      momentum: 5
      offCourse: -0.8
      wall: -0.3
      tyreSlip: -0.1
      offLine: -0.005
      sawing: -0.06
      passing: 0.4
      collision: -0.2
      rearEnd: -0.02
      unsporting: -0.3
    opponents: pursuit
    freeze: normaliser
    algorithm: { learningRate: [0.002, 0.0008], policyRate: 0.4, entropy: [0.015, 0.008], memory: 400k, warmUp: 80k }
    steps: 1.8M

  # Now that it can pass, contact costs ten times as much.
  - name: etiquette
    options: { track: random, seconds: 35 }
    starts: { alone: 3, attack: 3, traffic: 2, grid: 2, chicane: 0.5, slipstream: 0.7, defence: 0.3, recovery: 0.1 }
    rewards:
      progress: 5
      momentum: 5
      offCourse: -0.8
      wall: -0.3
      tyreSlip: -0.1
      offLine: -0.008
      sawing: -0.06
      passing: 0.3
      collision: -2
      rearEnd: -0.05
      unsporting: -3
    opponents: pursuit
    freeze: normaliser
    algorithm: { learningRate: [0.0018, 0.0003], entropy: [0.006, 0.003] }
    steps: 1.3M
