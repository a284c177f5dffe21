about: The shipped build `drills`. Four encoders learn to follow, dribble, shoot and kick, through the frozen motor decoder

defaults:
  options: { physics: stand-in, seconds: 10 }
  environments: 256
  checkpointEvery: 60
  reportEvery: 30
  algorithm:
    name: ppo
    explore: latent
    optimiser: muon
    horizon: 32
    minibatch: 2048
    epochs: 3
    critic: [192, 128]
    gamma: 0.98
    lambda: 0.9
    learningRate: 0.003
    maxGradientNorm: 1
    divergence: 0.04

stages:
  # From a standstill it takes a bold latent to start a step, so the first noise is as wide as the prior.
  - name: follow
    task: football/follow
    decoder: motor
    policy: { features: drill, latent: { encoder: [192, 128], deviation: 1 } }
    starts: { rules: 3, orders: 1 }
    steps: 3500k

  - name: dribble
    task: football/dribble
    copy: { dribble: follow }
    starts: { rules: 3, orders: 1 }
    steps: 2M

  - name: shoot
    task: football/shoot
    copy: { shoot: dribble }
    starts: { rules: 1, linedUp: 1 }
    steps: 1500k

  - name: kick
    task: football/kick
    copy: { kick: shoot }
    options: { physics: stand-in, seconds: 6 }
    starts: { rules: 1, linedUp: 2 }
    steps: 1M
