about: The shipped builds `tracker` and `motor`. An expert learns to follow motion capture, and is distilled into a decoder

defaults:
  task: humanoid/track
  options: { split: train, giveUp: true }
  starts: { roam: 14, excerpt: 4, shoved: 1 }
  environments: 128
  checkpointEvery: 100
  reportEvery: 20
  algorithm:
    name: ppo
    horizon: 16
    minibatch: 512
    epochs: 2
    critic: [256, 128]
    gamma: 0.97
    lambda: 0.7
    learningRate: 0.0003
    maxGradientNorm: 1

stages:
  # A first idea of every motion.
  - name: track
    policy: { features: corrections, hidden: [256, 256], activation: elu, deviation: 0.32 }
    steps: 946k

  # Balance comes sooner at walking pace. Dragging a toe now costs more, and a step out of place less.
  - name: walk
    options: { split: train, giveUp: true, speed: 1.6 }
    starts: { roam: 14, excerpt: 5 }
    rewards:
      &balance { alive: 0.03, pose: 0.01, feet: 0.005, velocity: 0.025, rotation: 0.015, place: 0.015, slip: -0.008 }
    algorithm: { lambda: 0.8, epochs: 3, entropy: 0.003 }
    steps: 485k

  # Smaller updates leave less noise in the weights.
  - name: steady
    options: { split: train, giveUp: true, speed: 1.6 }
    starts: { roam: 14, excerpt: 5 }
    rewards: *balance
    algorithm: { lambda: 0.85, horizon: 32, learningRate: 0.00012 }
    checkpointEvery: 60
    reportEvery: 15
    steps: 2M

  - name: distil
    from: scratch
    options: { split: train, giveUp: true, speed: 1.6 }
    starts: { roam: 10, excerpt: 8, shoved: 1 }
    policy: { features: motion, hidden: [384, 256], activation: elu, deviation: 0.04, latent: {} }
    algorithm:
      name: distil
      teacher: stage:steady
      horizon: 32
      reuse: 16
      memory: 200k
      learningRate: [0.001, 0.00005]
      maxGradientNorm: 5
      priorWeight: 0.002
    reportEvery: 10
    steps: 400k
