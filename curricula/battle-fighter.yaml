about: The build pixel-fighter, through a shooting gallery, gathering health, and a fight with a scripted bot

defaults:
  algorithm:
    name: ppo
    optimiser: muon
    horizon: 32
    minibatch: 1024
    epochs: 2
    critic: [64]
    gamma: 0.96
    lambda: 0.8
    learningRate: 0.003
    # Without it the weights keep growing, and the policy soon stops exploring.
    decay: 0.15
    targetKl: 0.02
    entropy: 0.02
    maxGradientNorm: 1
  environments: 128
  reportEvery: 25
  checkpointEvery: 250

stages:
  - name: gallery
    task: battle/gallery
    rewards: { hit: 1, ammunition: 0.01, chase: 0.05 }
    policy:
      # A slit along the horizon, 112 degrees wide. The kept fields are a dashboard's: they tell only of its own kart.
      camera:
        width: 48
        height: 4
        channels: [colour, depth]
        samples: 2
        position: [0, 0.6, 0]
        fieldOfView: 14
        range: 50
        keep: [health, ammunition, reload, velocity, spin]
      convolutions: [{ filters: 16, size: 4, stride: 4 }, { filters: 24, size: 2, stride: 2 }]
      recurrent: { size: 32, unroll: 8 }
      hidden: [96]
      activation: elu
    steps: 900k

  - name: gathering
    task: battle/gathering
    rewards: { health: 0.02, death: -2, forage: 0.03 }
    steps: 300k

  - name: fight
    task: battle/fight
    opponents: hunter
    rewards: { hit: 1, health: 0.025, ammunition: 0.05 }
    algorithm:
      name: ppo
      gamma: 0.97
      lambda: 0.85
      learningRate: [0.002, 0.0002]
      targetKl: [0.02, 0.004]
      entropy: [0.03, 0.005]
    environments: 256
    steps: 3.5M
