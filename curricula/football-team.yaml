about: The shipped build `champion`. A team learns which drill to give each player, in a sketch of the game and then in Rapier

defaults:
  task: football/team
  options: { physics: sketch, seconds: 60 }
  starts: { kickOff: 2, looseBall: 1 }
  environments: 256
  reportEvery: 20
  checkpointEvery: 60
  algorithm:
    name: ppo
    optimiser: muon
    horizon: 32
    minibatch: 4096
    epochs: 2
    critic: [128, 128]
    gamma: 0.985
    lambda: 0.9
    learningRate: 0.002
    maxGradientNorm: 1
    entropy: 0.003

stages:
  - name: basics
    from: scratch
    policy: { features: tactics, hidden: [128, 128], activation: elu, deviation: 0.25 }
    rewards: { goal: 1, reach: 0.008, ballAdvance: 0.03, fall: -0.1, pass: 0.05 }
    opponents: { playbook: 1, self: 2 }
    steps: 12M

  - name: compete
    rewards: { goal: 1, reach: 0.004, ballAdvance: 0.025, fall: -0.1, pass: 0.12 }
    opponents: { playbook: 3, self: 3, league: 1 }
    league: &league { rivals: 2, games: 40 }
    environments: 512
    algorithm: { minibatch: 8192, lambda: 0.85, learningRate: [0.002, 0.0012], entropy: [0.002, 0.001] }
    steps: 12600k

  # A pass is now worth a third of a goal. Left to itself, each player goes for goal alone.
  - name: combine
    rewards: { goal: 1, reach: 0.003, ballAdvance: 0.025, fall: -0.1, pass: 0.35 }
    opponents: { playbook: 3, self: 3, league: 1 }
    league: *league
    environments: 512
    algorithm: { minibatch: 8192, lambda: 0.85, learningRate: 0.0015, entropy: 0.003 }
    steps: 10700k

  # A player cannot see who touched the ball last, so its critic cannot foresee a pass. `service` does that for it.
  - name: pass
    rewards: &passing { goal: 1, reach: 0.002, ballAdvance: 0.025, fall: -0.1, pass: 0.6, service: 0.6, spacing: 0.002 }
    opponents: { playbook: 3, self: 3, league: 1 }
    league: *league
    environments: 512
    algorithm: { minibatch: 8192, lambda: 0.8, learningRate: 0.002, entropy: 0.004 }
    steps: 12M

  - name: population
    rewards: *passing
    opponents: { playbook: 3, self: 2, league: 2 }
    league: *league
    population: { size: 4, perturb: [learningRate, entropy, reach, ballAdvance, fall] }
    environments: 512
    checkpointEvery: 40
    algorithm: { minibatch: 8192, lambda: 0.85, learningRate: [0.0015, 0.0004], entropy: 0.001 }
    steps: 20M

  - name: refine
    rewards:
      &winning { goal: 1.3, reach: 0.002, ballAdvance: 0.025, fall: -0.1, pass: 0.5, service: 0.5, spacing: 0.001 }
    opponents: { playbook: 5, self: 2, league: 1 }
    league: *league
    environments: 512
    algorithm: { minibatch: 8192, lambda: 0.8, learningRate: [0.002, 0.0001], entropy: [0.002, 0] }
    steps: 22M

  # Real bodies, with the latents held near the drills' priors. A step here costs a hundred in the sketch.
  - name: embody
    options: { physics: rapier, seconds: 60 }
    rewards:
      {
        goal: 1.3,
        reach: 0.002,
        ballAdvance: 0.025,
        fall: -0.1,
        pass: 0.5,
        service: 0.5,
        spacing: 0.001,
        offPrior: -0.0002,
      }
    opponents: { playbook: 1, self: 3 }
    environments: 24
    reportEvery: 4
    algorithm: { horizon: 100, minibatch: 4200, lambda: 0.8, learningRate: [0.0003, 0.0001], entropy: 0 }
    steps: 150k

  # A player whose orders keep changing trips over itself.
  - name: compose
    rewards: { goal: 1.5, reach: 0.002, ballAdvance: 0.025, fall: -0.25, pass: 0.35, service: 0.35, spacing: 0.001 }
    opponents: { playbook: 3, self: 1 }
    environments: 512
    algorithm: { minibatch: 5120, lambda: 0.8, learningRate: [0.003, 0.0001], entropy: 0 }
    steps: 20M
