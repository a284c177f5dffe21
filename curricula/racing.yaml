about: The shipped build `champion`. It learns by QR-SAC to lap generated circuits alone, and then to race on them.

defaults:
  task: racing/race
  options: { track: random, seconds: 50 }
  environments: 24
  algorithm:
    name: qr-sac
    critic: [256, 128, 64]
    huber: 0.1
    returnSteps: 6
    gamma: 0.98
    targetRate: 0.04
    horizon: 64
    minibatch: 512
    reuse: 5
    memory: 500k
    warmUp: 100k
    maxGradientNorm: 100
    overlap: false
  reportEvery: 30
  checkpointEvery: 200

stages:
  # A rough copy of `pursuit` saves learning to keep moving, and shows the normaliser other cars before it is frozen.
  - name: copy
    policy: { features: roadbook, hidden: [192, 128], activation: relu, squash: true }
    options: { track: random, seconds: 20 }
    starts: { alone: 4, traffic: 2, recovery: 0.5, grid: 0.3 }
    opponents: self
    environments: 16
    algorithm:
      name: dagger
      teacher: pursuit
      teacherShare: [0.8, 0.4]
      horizon: 32
      minibatch: 256
      reuse: 6
      memory: 100k
      learningRate: [0.002, 0.0005]
      entropy: 0.5
    steps: 200k

  # The cars of a trial start far apart, and share the cost of building its circuit.
  - name: trials
    task: racing/time-trial
    options: { track: random, seconds: 50, players: 4 }
    starts: { alone: 20, recovery: 1 }
    freeze: normaliser
    algorithm: { learningRate: [0.001, 0.00058], entropy: [0.008, 0.005] }
    steps: 1.8M

  # Contact is cheap at first, so that it learns to pass before it learns to keep clear.
  - name: races
    starts: { alone: 4, traffic: 2, grid: 1, chicane: 1, slipstream: 1, defence: 1, recovery: 0.4 }
    rewards:
      progress: 5
      momentum: 5
      offCourse: -1
      wall: -0.6
      tyreSlip: -0.2
      passing: 0.1
      collision: -0.5
      rearEnd: -0.02
      unsporting: -1
    opponents: { pursuit: 5, league: 1 }
    league: { size: 4, rivals: 1, games: 2 }
    freeze: normaliser
    algorithm: { learningRate: 0.0004, entropy: 0.004, warmUp: 60k }
    steps: 3.94M

  # Etiquette now weighs two to three times as much.
  - name: polish
    starts: { alone: 6, traffic: 1.5, grid: 1.5, chicane: 0.7, slipstream: 0.7, defence: 0.7, recovery: 0.3 }
    rewards:
      progress: 5
      momentum: 5
      offCourse: -1
      wall: -0.6
      tyreSlip: -0.2
      passing: 0.12
      collision: -1.5
      rearEnd: -0.04
      unsporting: -2
    opponents: { pursuit: 5, league: 1 }
    league: { size: 4, rivals: 1, games: 2 }
    freeze: normaliser
    algorithm: { learningRate: [0.0003, 0.000089], entropy: [0.003, 0.0015], gamma: 0.984 }
    steps: 6.77M

  # The same, but a pass is worth twice as much, and the learning rate runs out.
  - name: finish
    starts: { alone: 5, traffic: 1.5, grid: 2.5, chicane: 0.5, slipstream: 0.8, defence: 0.5, recovery: 0.3 }
    rewards:
      progress: 5
      momentum: 5
      offCourse: -0.8
      wall: -0.6
      tyreSlip: -0.1
      passing: 0.25
      collision: -1.5
      rearEnd: -0.04
      unsporting: -2
    opponents: { pursuit: 11, league: 1 }
    league: { size: 4, rivals: 1, games: 2 }
    freeze: normaliser
    algorithm: { learningRate: [0.00016, 0.00001], entropy: [0.0015, 0.0005], gamma: 0.984 }
    steps: 2.45M
