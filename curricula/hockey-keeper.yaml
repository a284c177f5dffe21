about: The build pixel-keeper, which learns to save shots from its camera alone

stages:
  - name: save
    task: hockey/keeper
    loadout: light
    policy:
      # A slit along the horizon, 89 degrees wide. The puck's bearing matters most, so that is where the pixels go.
      camera: { width: 64, height: 8, channels: [grey], samples: 2, position: [0, 2, -2], pitch: 6, fieldOfView: 14 }
      frames: 2
      convolutions: [{ filters: 16, size: 4, stride: 4 }, { filters: 32, size: 2, stride: 2 }]
      recurrent: { size: 32, unroll: 8 }
      hidden: [128]
      activation: relu
      levels: { acceleration: 2, steer: 5 }
    algorithm:
      name: ppo
      horizon: 32
      minibatch: 256
      critic: [64]
      gamma: 0.9
      lambda: 0.7
      learningRate: [0.001, 0.00005]
      entropy: [0.01, 0.001]
    steps: 2M
    reportEvery: 50
    checkpointEvery: 250
