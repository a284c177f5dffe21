about: One pixel policy through a shooting gallery, gathering health, and a fight with a scripted bot

defaults:
  algorithm:
    name: ppo
    horizon: 32
    minibatch: 256
    critic: [64]
    gamma: 0.95
    lambda: 0.8
    learningRate: [0.001, 0.0002]
    entropy: [0.01, 0.003]
  reportEvery: 25
  checkpointEvery: 250

stages:
  - name: gallery
    task: battle/gallery
    policy:
      # The two kept fields are what a player would read off the screen.
      camera: { width: 48, height: 8, samples: 2, fieldOfView: 20, pitch: 2, keep: [health, ammunition] }
      convolutions: [{ filters: 16, size: 4, stride: 4 }, { filters: 32, size: 2, stride: 2 }]
      recurrent: { size: 32, unroll: 8 }
      hidden: [128]
      activation: relu
    steps: 2M

  - name: gathering
    task: battle/gathering
    steps: 1M

  - name: fight
    task: battle/fight
    opponents: hunter
    steps: 6M
