about: The shipped builds `riser`, `tracker` and `motor`. Experts learn to follow motion capture and to get up, and are distilled into a decoder

defaults:
  task: humanoid/track
  environments: 256
  checkpointEvery: 150
  reportEvery: 25
  algorithm:
    name: ppo
    optimiser: muon
    horizon: 32
    minibatch: 2048
    epochs: 2
    critic: [256, 128]
    gamma: 0.98
    lambda: 0.85
    learningRate: 0.001
    maxGradientNorm: 1
    targetKl: 0.04

stages:
  # The first expert gets up. A pull on its chest shows it the way, and then weakens.
  - name: rise
    task: humanoid/get-up
    policy: { features: body, hidden: [256, 128], activation: elu, deviation: 0.35 }
    options: { physics: stand-in, carryOn: true, seconds: 5, lift: 450 }
    starts: { fall: 3, halfway: 4, squat: 2 }
    rewards: { height: 0.03, pelvis: 0.01, footing: 0.015, standing: 0.01, atEase: 0.025, haste: -0.0003 }
    algorithm: { epochs: 3, lambda: 0.92, entropy: 0.002 }
    steps: 4190k

  # Left to itself it leaps up through the splits.
  - name: calm
    task: humanoid/get-up
    options: { physics: stand-in, carryOn: true, seconds: 5, lift: 250 }
    starts: { fall: 3, halfway: 4, squat: 2 }
    rewards:
      {
        height: 0.035,
        pelvis: 0.01,
        footing: 0.02,
        standing: 0.01,
        atEase: 0.035,
        haste: -0.0008,
        rush: -0.008,
        splay: -0.05,
      }
    algorithm: { lambda: 0.88, entropy: 0.002 }
    steps: 5600k

  # On its front it would rather lift its head than bring its knees under it.
  - name: kneel
    task: humanoid/get-up
    options: { physics: stand-in, carryOn: true, seconds: 4, lift: 150 }
    starts: { fall: 4, halfway: 6, squat: 1 }
    rewards:
      &rising {
        height: 0.025,
        pelvis: 0.03,
        footing: 0.03,
        standing: 0.01,
        atEase: 0.035,
        haste: -0.0008,
        rush: -0.008,
        splay: -0.05,
      }
    algorithm: { gamma: 0.985, lambda: 0.88, learningRate: 0.0015, entropy: 0.005 }
    steps: 3080k

  # Unaided, and in football's own physics, where wrists and collarbones give way.
  - name: unaided
    task: humanoid/get-up
    options: { carryOn: true, seconds: 3.5 }
    starts: { fall: 4, halfway: 4 }
    rewards: *rising
    environments: 128
    algorithm: &unaided { minibatch: 1024, gamma: 0.985, lambda: 0.88, learningRate: 0.0015, targetKl: 0.03 }
    steps: 635k

  - name: get-up
    task: humanoid/get-up
    options: { carryOn: true, seconds: 3.5 }
    starts: { fall: 1, lying: 4, halfway: 2 }
    rewards: *rising
    environments: 128
    algorithm: *unaided
    steps: 365k

  # The second expert follows any motion. Its first updates are large, and later ones small.
  - name: follow
    from: scratch
    policy: { features: corrections, hidden: [256, 256], activation: elu, deviation: 0.28 }
    options: { physics: stand-in, split: train, giveUp: true }
    starts: { roam: 14, excerpt: 3, shoved: 2 }
    rewards: { alive: 0.03, pose: 0.01, feet: 0.005, velocity: 0.025, rotation: 0.015, place: 0.015, slip: -0.008 }
    algorithm: { epochs: 3, gamma: 0.97, lambda: 0.9, entropy: 0.003 }
    steps: 2490k

  - name: jostle
    options: &jostled { physics: stand-in, split: train, giveUp: true, speed: 4.8, jostle: 25 }
    starts: &roaming { roam: 14, excerpt: 2, kick: 1, halt: 3, shoved: 1 }
    rewards:
      &balance {
        alive: 0.04,
        pose: 0.01,
        feet: 0.005,
        velocity: 0.025,
        rotation: 0.015,
        place: 0.015,
        stray: -0.02,
        slip: -0.008,
      }
    algorithm: { gamma: 0.975, lambda: 0.8, entropy: 0.004, overlap: true }
    steps: 1950k

  - name: judge
    options: *jostled
    starts: *roaming
    rewards: *balance
    algorithm:
      { minibatch: 1024, epochs: 3, gamma: 0.975, lambda: 0.8, learningRate: 0.002, targetKl: 0.05, entropy: 0.002 }
    steps: 1280k

  - name: steady
    options: *jostled
    starts: *roaming
    rewards: *balance
    algorithm: { gamma: 0.975, lambda: 0.8, learningRate: 0.0012, targetKl: 0.012 }
    steps: 7820k

  - name: harder
    options: &harder { physics: stand-in, split: train, giveUp: true, speed: 4.8, jostle: 35 }
    starts: *roaming
    rewards: *balance
    algorithm: { targetKl: 0.016, entropy: 0.001 }
    steps: 4090k

  # More of the captured clips, and of their kicks.
  - name: clips
    options: *harder
    starts: { roam: 11, excerpt: 7, kick: 3, halt: 2, shoved: 1 }
    rewards:
      &surefooted {
        alive: 0.04,
        pose: 0.01,
        feet: 0.005,
        velocity: 0.025,
        rotation: 0.015,
        place: 0.015,
        stray: -0.02,
        slip: -0.012,
      }
    environments: 384
    algorithm: { minibatch: 3072, targetKl: 0.02, entropy: 0.001 }
    steps: 4660k

  # In football's own physics, and mostly from just before its own falls.
  - name: track
    options: &real { split: train, giveUp: true, speed: 4.8, jostle: 25 }
    starts: { roam: 8, excerpt: 5, kick: 1, halt: 1, shoved: 1, retry: 24 }
    rewards: *surefooted
    environments: 192
    algorithm: { horizon: 48, minibatch: 3072, epochs: 3, learningRate: 0.0007, targetKl: [0.016, 0.008] }
    steps: 3830k

  # A first decoder, where steps are cheap.
  - name: sketch
    from: scratch
    policy: { features: motion, hidden: [384, 256, 128], activation: elu, deviation: 0.04, latent: {} }
    options: { physics: stand-in, split: train, giveUp: true, speed: 4.8, jostle: 25, seconds: 6 }
    starts: { roam: 14, excerpt: 2, kick: 1, halt: 2, shoved: 1, fall: 1, lying: 3, halfway: 1 }
    algorithm:
      name: distil
      teacher: stage:steady
      specialists: { rising: stage:unaided }
      optimiser: muon
      horizon: 32
      minibatch: 2048
      reuse: 6
      memory: 400k
      learningRate: [0.008, 0.001]
      maxGradientNorm: 5
      priorWeight: 0.006
    steps: 900k

  - name: distil
    options: { split: train, giveUp: true, speed: 4.8, jostle: 30, seconds: 6 }
    starts: { roam: 14, excerpt: 6, kick: 2, halt: 2, shoved: 3, retry: 8, lying: 2, halfway: 1 }
    environments: 192
    algorithm:
      name: distil
      teacher: stage:track
      specialists: { rising: stage:get-up }
      optimiser: muon
      horizon: 32
      minibatch: 2048
      reuse: 9
      memory: 600k
      teacherShare: 0
      learningRate: [0.006, 0.0002]
      decay: 0.03
      maxGradientNorm: 5
      priorWeight: 0.005
    steps: 1300k

  # The encoder alone, through the frozen decoder. It may now time a step otherwise than its reference does.
  - name: tune
    options: *real
    starts: { roam: 8, excerpt: 5, kick: 1, halt: 1, shoved: 2, stance: 8, retry: 22, lying: 1 }
    rewards:
      &loose {
        alive: 0.05,
        height: 0.03,
        pose: 0.008,
        feet: 0.004,
        velocity: 0.025,
        rotation: 0.015,
        place: 0.015,
        stray: -0.02,
        slip: -0.008,
      }
    environments: 192
    checkpointEvery: 60
    algorithm:
      { explore: latent, horizon: 48, minibatch: 1536, epochs: 3, lambda: 0.88, learningRate: 0.0015, targetKl: 0.015 }
    steps: 1760k

  # Stepping out of a shove takes more tries than Rapier can afford.
  - name: brace
    options: { physics: stand-in, split: train, giveUp: true, speed: 4.8, jostle: 25, shove: 34 }
    starts: { roam: 10, excerpt: 3, kick: 0.3, halt: 1, shoved: 2, stance: 6, retry: 30, lying: 1 }
    rewards: *loose
    environments: 384
    algorithm: { explore: latent, minibatch: 3072, lambda: 0.88, learningRate: 0.0015, targetKl: 0.02 }
    steps: 4030k

  - name: polish
    options: &unhindered { split: train, giveUp: true, speed: 4.8, jostle: 12, shove: 34 }
    starts: &sequences { roam: 12, excerpt: 1.5, shoved: 1, stance: 1, retry: 36, lying: 0.5 }
    rewards:
      &leashed {
        alive: 0.05,
        height: 0.03,
        pose: 0.008,
        feet: 0.004,
        velocity: 0.025,
        rotation: 0.015,
        place: 0.015,
        stray: -0.04,
        slip: -0.008,
      }
    environments: 192
    checkpointEvery: 100
    algorithm: { explore: latent, horizon: 48, minibatch: 3072, epochs: 3, lambda: 0.88, targetKl: 0.012 }
    steps: 2845k

  # Ever smaller updates leave less noise in the weights.
  - name: settle
    options: *unhindered
    starts: *sequences
    rewards: *leashed
    environments: 192
    checkpointEvery: 200
    algorithm:
      {
        explore: latent,
        horizon: 48,
        minibatch: 3072,
        epochs: 3,
        lambda: 0.88,
        learningRate: 0.0005,
        targetKl: [0.006, 0.001],
      }
    steps: 1600k
