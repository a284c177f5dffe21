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
    steps: 397k

  # Mostly the captured clips, which obey physics better than stitched ones do.
  - name: clips
    options: { split: train, giveUp: true, speed: 1.6 }
    starts: { excerpt: 14, roam: 5, shoved: 1 }
    rewards: *balance
    algorithm: { lambda: 0.85, horizon: 32, minibatch: 256, learningRate: 0.00018 }
    checkpointEvery: 60
    reportEvery: 20
    steps: 888k

  # Larger minibatches again, with more stitched sequences and shoves.
  - name: mix
    options: { split: train, giveUp: true, speed: 1.6 }
    starts: &mix { excerpt: 11, roam: 7, shoved: 2 }
    rewards: *balance
    algorithm: { lambda: 0.85, horizon: 48, minibatch: 1024, epochs: 3, learningRate: 0.00016 }
    checkpointEvery: 60
    reportEvery: 20
    steps: 1247k

  - name: settle
    options: { split: train, giveUp: true, speed: 1.6 }
    starts: *mix
    rewards: *balance
    algorithm: { lambda: 0.85, horizon: 48, minibatch: 1024, epochs: 3, learningRate: 0.00006 }
    checkpointEvery: 60
    reportEvery: 20
    steps: 608k

  - name: distil
    from: scratch
    options: { split: train, giveUp: true, speed: 1.6 }
    starts: *mix
    policy: { features: motion, hidden: [384, 256], activation: elu, deviation: 0.04, latent: {} }
    algorithm:
      name: distil
      teacher: stage:settle
      horizon: 32
      reuse: 16
      memory: 200k
      learningRate: [0.001, 0.00005]
      maxGradientNorm: 5
      priorWeight: 0.002
    reportEvery: 10
    steps: 350k
