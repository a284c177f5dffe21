about: A team learns which drill to give each player, mostly in a sketch that is fitted to its own real matches

defaults:
  task: football/team
  options: { physics: sketch, seconds: 60, sketch: 'stage:resurvey' }
  starts: { kickOff: 2, looseBall: 1 }
  environments: 512
  league: { rivals: 2, games: 40 }
  reportEvery: 20
  checkpointEvery: 60
  algorithm:
    name: ppo
    optimiser: muon
    horizon: 32
    minibatch: 8192
    epochs: 2
    critic: [128, 128]
    gamma: 0.985
    lambda: 0.85
    learningRate: 0.002
    maxGradientNorm: 1
    entropy: 0.003

stages:
  # A first sketch, from real matches between random orders and `playbook`.
  - name: survey
    from: scratch
    policy: { features: tactics, hidden: [128, 128], activation: elu, deviation: 0.25 }
    options: &real { seconds: 60 }
    opponents: playbook
    environments: 16
    reportEvery: 1
    algorithm: { name: survey }
    steps: 28800

  - name: basics
    options: &rough { physics: sketch, seconds: 60, sketch: 'stage:survey' }
    rewards: { goal: 1, reach: 0.008, ballAdvance: 0.03, fall: -0.1, pass: 0.1 }
    opponents: { playbook: 2, self: 3, league: 1 }
    environments: 256
    checkpointEvery: 40
    algorithm: { minibatch: 4096, lambda: 0.9 }
    steps: 6M

  # Left to itself, each player goes for goal alone. It cannot see who touched the ball last, so `service` foresees a pass for it.
  - name: combine
    options: *rough
    rewards: { goal: 1, reach: 0.003, ballAdvance: 0.025, fall: -0.1, pass: 0.3, service: 0.3, spacing: 0.002 }
    opponents: &mixed { playbook: 3, self: 2, league: 1 }
    steps: 14M

  # A better sketch, of the moves that it now makes.
  - name: resurvey
    options: *real
    opponents: { playbook: 2, self: 2, 'stage:basics': 1 }
    environments: 40
    reportEvery: 1
    checkpointEvery: 1
    algorithm: { name: survey, updates: 1500 }
    steps: 201600

  - name: population
    rewards: { goal: 1.3, reach: 0.002, ballAdvance: 0.025, fall: -0.1, pass: 0.3, service: 0.3, spacing: 0.001 }
    opponents: { playbook: 2, self: 2, league: 2 }
    population: { size: 4, perturb: [learningRate, entropy, reach, ballAdvance, fall] }
    checkpointEvery: 30
    steps: 11M

  # Both players would chase the ball, and fall over each other.
  - name: refine
    rewards: { goal: 1.5, reach: 0.001, ballAdvance: 0.025, fall: -0.3, pass: 0.3, service: 0.3, spacing: 0.004 }
    opponents: *mixed
    algorithm: { lambda: 0.8, learningRate: [0.002, 0.0001], entropy: [0.008, 0] }
    steps: 24M

  # Real bodies, with the latents held near the drills' priors. A step here costs a hundred in the sketch.
  - name: embody
    options: { seconds: 60, sketch: 'stage:resurvey' }
    rewards: { goal: 1.5, ballAdvance: 0.025, fall: -0.3, pass: 0.3, service: 0.3, spacing: 0.004, offPrior: -0.0002 }
    opponents: { playbook: 1, self: 3 }
    environments: 24
    reportEvery: 4
    algorithm: { horizon: 100, minibatch: 4200, lambda: 0.8, learningRate: [0.0002, 0.00005], entropy: 0 }
    steps: 50k
