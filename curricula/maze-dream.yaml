about: Records the maze, learns it as GameGAN, and trains the build dreamer inside that network alone

stages:
  - name: model
    task: maze/play
    # Its camera films the recording. The rest is as champion has it, and waits for the next stage.
    policy:
      camera: { view: above, width: 21, height: 21 }
      noiseFloor: 32
      convolutions: [{ filters: 6, size: 3, stride: 3 }]
      hidden: [96]
      activation: relu
    algorithm: { name: learn-game, player: champion, randomShare: 0.4, episodes: 2000 }
    steps: 600k
    reportEvery: 20
    checkpointEvery: 100

  - name: dream
    task: maze/play
    inside: stage:model
    algorithm:
      name: ppo
      optimiser: muon
      horizon: 32
      minibatch: 512
      epochs: 2
      critic: [48]
      gamma: 0.95
      lambda: 0.8
      valueWeight: 0.1
      learningRate: [0.025, 0.002]
      entropy: [0.03, 0.005]
    steps: 600k
    reportEvery: 20
    checkpointEvery: 250

  - name: polish
    task: maze/play
    inside: stage:model
    algorithm:
      name: ppo
      optimiser: muon
      horizon: 64
      minibatch: 1024
      epochs: 2
      critic: [48]
      gamma: 0.97
      lambda: 0.8
      valueWeight: 0.1
      learningRate: [0.01, 0.0005]
      entropy: [0.02, 0.005]
    steps: 800k
    reportEvery: 10
    checkpointEvery: 250
