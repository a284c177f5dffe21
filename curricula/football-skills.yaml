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
    alongside:
      dribble: &dribble
        task: football/dribble
        options: *fast
        starts: { rules: 3, inPlay: 2, crowded: 1, retry: 1 }
        environments: 48
      kick: &kick
        task: football/kick
        options: *fast
        starts: { rules: 4, runUp: 4, inPlay: 1, retry: 0.3 }
        environments: 72
      shoot: &shoot
        task: football/shoot
        options: *fast
        starts: { rules: 1, placed: 1, inPlay: 4, crowded: 1, barged: 0.5, retry: 0.5 }
        environments: 56
      first-time: &firstTime { task: football/first-time, options: *fast, environments: 40 }
      receive: &receive { task: football/receive, options: *fast, starts: { rules: 2, inPlay: 1 }, environments: 48 }
      keep: &keep
        task: football/keep
        options: *fast
        starts: { rules: 6, alongTheGround: 1, slow: 2, waiting: 0.5 }
        environments: 64
      tackle: { task: football/tackle, options: *fast, environments: 20 }
      pass: { task: football/pass, options: *fast, environments: 8 }
      # A fall does not end these episodes, so the encoder also meets the end of a get-up.
      handover: &handover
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

  - name: keep
    task: football/keep
    starts: { rules: 6, alongTheGround: 1, slow: 1, waiting: 0.4 }
    algorithm: { <<: *ppo, gamma: 0.98, targetKl: [0.05, 0.015], entropy: [0.006, 0] }
    steps: 4M

  - name: follow
    task: football/follow
    from: copy
    starts: *following
    algorithm: { <<: *ppo, gamma: 0.98, targetKl: [0.03, 0.006] }
    steps: 4M

  - name: merge
    task: football/follow
    from: copy
    freeze: [prior, decoder]
    starts: *following
    environments: 112
    alongside:
      {
        dribble: *dribble,
        kick: *kick,
        shoot: *shoot,
        receive: { <<: *receive, environments: 80 },
        keep: *keep,
        handover: { <<: *handover, environments: 64 },
      }
    algorithm:
      <<: *distil
      teacher: stage:copy
      specialists: { follow: 'stage:follow', receive: 'stage:receive', tackle: 'stage:receive', keep: 'stage:keep' }
    steps: 1M

  # Kicks turn on centimetres, so these go back to their first teacher, with more of the batch and ever smaller steps.
  - name: settle
    task: football/follow
    freeze: [prior, decoder]
    starts: *following
    environments: 64
    alongside:
      dribble: *dribble
      kick: { <<: *kick, environments: 96 }
      shoot: { <<: *shoot, starts: { rules: 3, placed: 1, inPlay: 3, crowded: 0.5 }, environments: 112 }
      receive: *receive
      keep: *keep
      handover: *handover
    algorithm:
      <<: *distil
      specialists: { follow: 'stage:follow', receive: 'stage:receive', tackle: 'stage:receive', keep: 'stage:keep' }
      reuse: 18
      memory: 700k
      teacherShare: 0.3
      learningRate: [0.003, 0.00005]
    steps: 700k

  # It comes last, since any further training of the encoder drops its prior.
  - name: prior
    task: football/follow
    starts: *following
    environments: 48
    alongside: { dribble: *dribble, kick: *kick, shoot: *shoot, handover: *handover }
    algorithm:
      { name: priors, optimiser: muon, horizon: 32, minibatch: 1024, learningRate: [0.01, 0.001], maxGradientNorm: 10 }
    steps: 250k
