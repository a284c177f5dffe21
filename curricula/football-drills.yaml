about: The shipped build `drills`. Four encoders learn to follow, kick, dribble and shoot through the frozen decoder, and then get priors

defaults:
  options: { physics: stand-in, giveUp: true }
  environments: 512
  checkpointEvery: 125
  reportEvery: 25
  algorithm:
    name: ppo
    explore: latent
    optimiser: muon
    horizon: 32
    minibatch: 2048
    epochs: 3
    critic: [192, 128]
    gamma: 0.99
    lambda: 0.9
    learningRate: 0.001
    maxGradientNorm: 1

stages:
  # From a standstill it takes a bold latent to start a step, so the first noise is nearly as wide as the prior.
  - name: chase
    task: football/follow
    from: motor
    policy: { features: footwork, latent: { encoder: [256, 128], deviation: 0.9 } }
    starts: { rules: 5, orders: 1 }
    rewards: { down: -3, atTarget: 0.05, pace: 0.03, facing: 0.015, playerCloser: 0.3 }
    environments: 192
    algorithm: { minibatch: 1536, gamma: 0.98, learningRate: 0.003, targetKl: 0.04 }
    steps: 1200k

  # Kicks come before dribbling, since a run-up gives a touch every two seconds.
  - name: strike
    task: football/kick
    copy: { kick: follow }
    starts: { rules: 1, runUp: 8 }
    rewards: { down: -2, approach: 0.006, aim: 2, power: 0.02, success: 1 }
    environments: 192
    algorithm: { minibatch: 1536, gamma: 0.98, learningRate: 0.003, targetKl: 0.04 }
    steps: 3680k

  - name: aim
    task: football/kick
    starts: { rules: 1, runUp: 3, retry: 0.3 }
    rewards: &aiming { down: -2, approach: 0.004, aim: 2, power: 0.01, success: 1.5 }
    algorithm: { minibatch: 4096, lambda: 0.85, learningRate: 0.002, targetKl: 0.015 }
    steps: 2500k

  - name: nudge
    task: football/dribble
    copy: { dribble: kick }
    rewards: { down: -3, ballAtTarget: 0.04, weight: 0.4, behindBall: 0.015, approach: 0.004 }
    environments: 256
    algorithm: { learningRate: 0.002, targetKl: 0.03 }
    steps: 2500k

  - name: weave
    task: football/dribble
    starts: { rules: 8, inPlay: 2, retry: 2 }
    rewards: { down: -3, ballAtTarget: 0.04, weight: 0.4, behindBall: 0.01, approach: 0.003 }
    environments: 384
    algorithm: { minibatch: 3072, targetKl: [0.03, 0.012] }
    steps: 6M

  - name: meet
    task: football/kick
    starts: { rules: 3, runUp: 3, inPlay: 1, retry: 0.5 }
    rewards: *aiming
    algorithm: &gently { minibatch: 4096, lambda: 0.85, targetKl: [0.018, 0.01] }
    steps: 4M

  - name: score
    task: football/shoot
    copy: { shoot: kick }
    starts: { rules: 3, inPlay: 3, retry: 0.5 }
    rewards: { down: -2, approach: 0.004, ballCloser: 0.15, onCourse: 0.004, success: 2 }
    algorithm: *gently
    steps: 2M

  # In football's own physics, and often from just before its own falls. Ever smaller updates leave less noise in the weights.
  - name: keep-up
    task: football/follow
    options: { seconds: 12, giveUp: true }
    starts: { rules: 3, orders: 2, retry: 4 }
    rewards: { down: -4, atTarget: 0.04, pace: 0.025, facing: 0.01, playerCloser: 0.25 }
    environments: 192
    algorithm: { minibatch: 1536, gamma: 0.98, targetKl: [0.025, 0.003] }
    steps: 1500k

  # It now has time to fit its strides to the ball.
  - name: time
    task: football/kick
    starts: { rules: 2, runUp: 5, retry: 0.2 }
    rewards: &patient { down: -2, approach: 0.002, aim: 2, power: 0.005, success: 2 }
    algorithm: { gamma: 0.993, learningRate: 0.0015, targetKl: [0.035, 0.015] }
    steps: 4M

  # A fall no longer ends the episode, so it also gets up and plays on.
  - name: shield
    task: football/dribble
    options: { physics: rapier }
    starts: { rules: 4, inPlay: 2, barged: 2, retry: 3 }
    rewards: { down: -0.08, ballAtTarget: 0.04, weight: 0.4, behindBall: 0.01, approach: 0.003 }
    environments: 192
    algorithm: { horizon: 48, minibatch: 3072, learningRate: 0.0006, targetKl: [0.016, 0.003] }
    steps: 1200k

  - name: drive
    task: football/kick
    starts: { rules: 2, runUp: 4, inPlay: 1, retry: 0.2 }
    rewards: *patient
    algorithm: { gamma: 0.993, learningRate: 0.0008, targetKl: [0.03, 0.012] }
    steps: 3M

  - name: finish
    task: football/shoot
    copy: { shoot: kick }
    options: { physics: stand-in }
    starts: { rules: 3, inPlay: 3, barged: 2, retry: 1 }
    rewards: { down: -0.06, approach: 0.003, ballCloser: 0.15, onCourse: 0.004, success: 2 }
    algorithm: { learningRate: 0.0008, targetKl: [0.025, 0.01] }
    steps: 2500k

  - name: place
    task: football/kick
    options: &real { giveUp: true }
    starts: { rules: 2, runUp: 5, inPlay: 1, retry: 0.2 }
    rewards: *patient
    environments: 256
    algorithm: { epochs: 4, gamma: 0.993, learningRate: 0.0005, targetKl: [0.02, 0.004] }
    steps: 1500k

  - name: control
    task: football/dribble
    options: *real
    starts: { rules: 4, inPlay: 1, retry: 5 }
    rewards: { down: -4, ballAtTarget: 0.04, weight: 0.4, behindBall: 0.01, approach: 0.003 }
    environments: 128
    checkpointEvery: 200
    algorithm: { horizon: 48, epochs: 4, learningRate: 0.0005, targetKl: [0.016, 0.003] }
    steps: 1M

  # In a match it is barged, and sent after balls that it did not line up for.
  - name: weather
    task: football/kick
    options: { physics: stand-in }
    starts: { rules: 2, runUp: 5, inPlay: 2, barged: 3, retry: 1 }
    rewards: &sturdy { fall: -1.5, low: -0.05, approach: 0.002, aim: 2, power: 0.005, success: 2 }
    algorithm: { minibatch: 4096, targetKl: [0.03, 0.015] }
    steps: 6M

  - name: recover
    task: football/kick
    options: { physics: rapier }
    starts: { rules: 3, runUp: 6, inPlay: 1.5, barged: 1.5, felled: 2.5, retry: 0.5 }
    rewards: *sturdy
    environments: 256
    algorithm: { epochs: 4, gamma: 0.993, learningRate: 0.0005, targetKl: [0.022, 0.004] }
    steps: 3M

  - name: strive
    task: football/shoot
    copy: { shoot: kick }
    starts: { rules: 3, inPlay: 4, barged: 3, retry: 1 }
    rewards: &scoring { down: -2, approach: 0.003, ballCloser: 0.15, onCourse: 0.004, success: 2 }
    algorithm: { learningRate: 0.0008, targetKl: [0.025, 0.012] }
    steps: 2500k

  - name: convert
    task: football/shoot
    options: *real
    starts: { rules: 3, inPlay: 4, barged: 2, retry: 2 }
    rewards: *scoring
    environments: 192
    checkpointEvery: 200
    algorithm: { epochs: 4, learningRate: 0.0005, targetKl: [0.018, 0.003] }
    steps: 1M

  - name: withstand
    task: football/follow
    options: { seconds: 12, giveUp: true }
    starts: { rules: 3, orders: 2, barged: 3, retry: 4 }
    rewards: { down: -4, atTarget: 0.04, pace: 0.025, facing: 0.01, playerCloser: 0.25 }
    environments: 192
    algorithm: { minibatch: 1536, gamma: 0.98, learningRate: 0.0007, targetKl: [0.02, 0.003] }
    steps: 1500k

  # These come last, since any further training of an encoder drops the priors.
  - name: follow-prior
    task: football/follow
    options: &played { physics: stand-in }
    starts: { rules: 1, orders: 1, barged: 1 }
    environments: 192
    algorithm:
      &supervised {
        name: priors,
        optimiser: muon,
        horizon: 32,
        minibatch: 1024,
        learningRate: [0.01, 0.001],
        maxGradientNorm: 10,
      }
    steps: 250k

  - name: dribble-prior
    task: football/dribble
    options: *played
    starts: { rules: 1, inPlay: 3 }
    environments: 192
    algorithm: *supervised
    steps: 250k

  - name: kick-prior
    task: football/kick
    options: *played
    starts: { rules: 1, inPlay: 3 }
    environments: 192
    algorithm: *supervised
    steps: 250k

  - name: shoot-prior
    task: football/shoot
    options: *played
    starts: { rules: 1, inPlay: 3 }
    environments: 192
    algorithm: *supervised
    steps: 250k
