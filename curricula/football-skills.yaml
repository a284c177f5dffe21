about: The shipped build `skills`. One encoder copies the four of `drills`, experts go on from it, and it then learns from them all

defaults:
  options: &fast { physics: stand-in, giveUp: true }
  environments: 256
  reportEvery: 10
  checkpointEvery: 60

stages:
  - name: copy
    task: football/follow
    from: motor
    policy: { features: skills, deviation: 0.03, latent: { encoder: [384, 192], deviation: 0.45 } }
    freeze: [prior, decoder]
    starts: &following { rules: 2, orders: 1, facing: 2, crowded: 4, barged: 0.5, retry: 1 }
    environments: 96
    alongside: &everyDrill
      dribble:
        task: football/dribble
        options: *fast
        starts: { rules: 3, inPlay: 2, crowded: 1, retry: 1 }
        environments: 48
      kick:
        task: football/kick
        options: *fast
        starts: { rules: 4, runUp: 4, inPlay: 1, retry: 0.3 }
        environments: 72
      shoot:
        task: football/shoot
        options: *fast
        starts: { rules: 1, placed: 1, inPlay: 4, crowded: 1, barged: 0.5, retry: 0.5 }
        environments: 56
      first-time: { task: football/first-time, options: *fast, environments: 40 }
      receive: { task: football/receive, options: *fast, starts: { rules: 2, inPlay: 1 }, environments: 48 }
      keep:
        task: football/keep
        options: *fast
        starts: { rules: 6, alongTheGround: 1, slow: 2, waiting: 0.5 }
        environments: 64
      tackle: { task: football/tackle, options: *fast, environments: 20 }
      pass: { task: football/pass, options: *fast, environments: 8 }
      # A fall does not end these episodes, so the encoder also meets the end of a get-up.
      handover:
        task: football/handover
        options: { physics: stand-in }
        starts: { inPlay: 10, barged: 1, felled: 0.5, retry: 1 }
        environments: 32
    algorithm: &distil
      name: distil
      teacher: drills
      optimiser: muon
      horizon: 32
      minibatch: 2048
      reuse: 12
      memory: 400k
      teacherShare: [0.5, 0]
      learningRate: [0.01, 0.0005]
      maxGradientNorm: 5
      priorWeight: 0.0001
    steps: 900k

  # Each skill has an expert of its own. In one batch with the others, the noise of their updates drowns what it learns.
  - name: receive
    task: football/receive
    starts: { rules: 4, inPlay: 1 }
    algorithm: &ppo
      name: ppo
      explore: latent
      optimiser: muon
      horizon: 32
      minibatch: 2048
      epochs: 3
      critic: [192, 128]
      gamma: 0.985
      lambda: 0.88
      learningRate: 0.002
      targetKl: [0.045, 0.01]
      maxGradientNorm: 1
    steps: 4M
