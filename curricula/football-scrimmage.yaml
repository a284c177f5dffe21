about: A team's own copy of the encoder `shoot` plays itself with other players in view, and then the team's orders adapt to it

defaults:
  task: football/scrimmage
  opponents: self
  environments: 512
  reportEvery: 10
  algorithm:
    name: ppo
    explore: latent
    optimiser: muon
    horizon: 32
    minibatch: 4096
    epochs: 2
    critic: [192, 128]
    gamma: 0.99
    lambda: 0.88
    learningRate: 0.001
    maxGradientNorm: 1

stages:
  # One a side has twice the touches for its steps. A fallen player is helped up at once, which saves more.
  - name: duel
    from: drills
    options: { physics: stand-in, players: 1, standUpAfter: 0.1 }
    rewards: { strike: 2, prospect: 1, reach: 0.06, fall: -0.8 }
    algorithm: { targetKl: [0.02, 0.0135] }
    checkpointEvery: 100
    steps: 16M

  # Whoever is first to the ball, or first up from a collision, has a clear shot.
  - name: race
    options: { physics: stand-in, players: 1 }
    rewards: { strike: 2.5, prospect: 0.5, reach: 0.04, sprint: 0.2, fall: -0.5 }
    algorithm: { targetKl: [0.022, 0.015] }
    steps: 20M

  # Touches are few and noisy, so from here on batches are larger and updates smaller. Long ones wear the kick away.
  - name: sharpen
    options: { physics: stand-in, players: 1, seconds: 12.8 }
    starts: { faceOff: 3, looseBall: 1 }
    rewards: { strike: 2.2, prospect: 0.8, reach: 0.03, sprint: 0.08, fall: -0.8 }
    environments: 256
    algorithm: { horizon: 128, minibatch: 8192, targetKl: [0.012, 0.003], learningRate: 0.0007 }
    reportEvery: 3
    checkpointEvery: 30
    steps: 14M

  - name: scrimmage
    options: { seconds: 25.6 }
    starts: { kickOff: 3, looseBall: 1 }
    rewards: { strike: 2, prospect: 1, reach: 0.03, sprint: 0.06, fall: -1, pass: 0.2 }
    environments: 96
    algorithm: { horizon: 128, minibatch: 8192, epochs: 3, targetKl: [0.005, 0.001], learningRate: 0.0003 }
    reportEvery: 6
    checkpointEvery: 24
    steps: 7M

  # A sketch of the new encoders.
  - name: review
    task: football/team
    from: champion
    options: { seconds: 60, drills: 'stage:scrimmage' }
    starts: &starts { kickOff: 2, looseBall: 1 }
    opponents: [playbook, self]
    environments: 32
    reportEvery: 1
    algorithm: { name: survey, updates: 1000 }
    steps: 86400

  - name: adapt
    task: football/team
    options: { physics: sketch, seconds: 60, drills: 'stage:scrimmage', sketch: 'stage:review' }
    starts: *starts
    rewards: &rewards { goal: 1.5, ballAdvance: 0.025, fall: -0.3, pass: 0.3, service: 0.3, spacing: 0.002 }
    opponents: { playbook: 3, self: 2 }
    reportEvery: 20
    algorithm:
      explore: actions
      minibatch: 8192
      critic: [128, 128]
      gamma: 0.985
      lambda: 0.8
      learningRate: [0.001, 0.0001]
      entropy: [0.003, 0]
    steps: 5M

  - name: unite
    task: football/team
    options: { seconds: 60, drills: 'stage:scrimmage' }
    starts: *starts
    rewards: *rewards
    environments: 12
    algorithm:
      { explore: actions, horizon: 100, minibatch: 4800, critic: [128, 128], gamma: 0.985, learningRate: 0.00005 }
    steps: 14400
