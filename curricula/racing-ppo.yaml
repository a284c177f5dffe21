about: A driver that laps faster than `champion`, but less cleanly. It copies `pursuit`, and then learns by PPO to lap and to race.

defaults:
  task: racing/time-trial
  # A trial's cars start far apart, and share the cost of its circuit.
  options: &trial { track: random, seconds: 50, players: 4 }
  starts: &alone { alone: 50, recovery: 1 }
  environments: 96
  # With `momentum` no higher than `progress`, a driver brakes late and loses more on the way out than it gained.
  rewards:
    &pace { progress: 5, momentum: 7.5, offCourse: -0.3, wall: -0.3, tyreSlip: -0.1, offLine: -0.008, sawing: -0.12 }
  algorithm:
    name: ppo
    optimiser: muon
    horizon: 32
    minibatch: 2048
    epochs: 3
    critic: [128, 96]
    valueBands: 8
    gamma: 0.98
    lambda: 0.88
    learningRate: 0.0008
    maxGradientNorm: 1
  reportEvery: 10
  checkpointEvery: 60

stages:
  # A copy of `pursuit` saves learning to keep moving, and shows the normaliser other cars before it is frozen.
  - name: copy
    task: racing/race
    policy: { features: racecraft, hidden: [128, 128], activation: elu }
    options: { track: random, seconds: 20 }
    starts: { alone: 4, traffic: 2, recovery: 0.5, grid: 0.3 }
    opponents: self
    environments: 16
    algorithm:
      name: dagger
      teacher: pursuit
      teacherShare: [0.8, 0.3]
      optimiser: muon
      horizon: 32
      minibatch: 512
      reuse: 6
      memory: 100k
      learningRate: [0.008, 0.001]
      entropy: 0.5
    steps: 300k

  # A critic that knew nothing would undo the copy with its first updates.
  - name: appraise
    freeze: [policy, normaliser]
    algorithm: { learningRate: 0.004 }
    steps: 200k

  - name: trials
    freeze: normaliser
    algorithm: { learningRate: 0.002, gamma: 0.975, lambda: 0.85, targetKl: [0.035, 0.015], entropy: [0.005, 0.015] }
    steps: 8M

  # Contact is cheap and many episodes start in the middle of a pass, or it would only learn to follow.
  - name: passing
    task: racing/race
    freeze: normaliser
    options: &race { track: random, seconds: 35 }
    starts: &traffic { attack: 3, traffic: 2, grid: 3, chicane: 0.5, slipstream: 1, defence: 0.7 }
    opponents: &rivals { pursuit: 1, blocker: 2, self: 1 }
    environments: 64
    rewards: &racing { <<: *pace, offLine: -0.003, passing: 0.2, collision: -0.8, rearEnd: -0.03, unsporting: -1.5 }
    alongside:
      trial: &lapping { task: racing/time-trial, options: *trial, starts: *alone, rewards: *pace, environments: 48 }
    algorithm: { targetKl: [0.035, 0.02], entropy: [0.012, 0.005] }
    steps: 6M

  # Now that it can pass, contact and leaving the course cost more. At twice this cost of contact, it gives up passing.
  - name: etiquette
    task: racing/race
    freeze: normaliser
    options: *race
    starts: *traffic
    opponents: *rivals
    environments: 64
    rewards:
      { <<: *racing, offCourse: -0.6, sawing: -0.15, passing: 0.4, collision: -1, rearEnd: -0.05, unsporting: -2 }
    alongside:
      trial: { <<: *lapping, rewards: { <<: *pace, offCourse: -0.6, sawing: -0.15 }, environments: 96 }
    algorithm: { gamma: 0.985, targetKl: [0.03, 0.003], entropy: [0.008, 0] }
    steps: 9M
