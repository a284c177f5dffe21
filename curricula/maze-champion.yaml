about: The maze's build champion, which learns from pixels in the real maze

stages:
  - name: play
    task: maze/play
    policy:
      camera: { view: above, width: 21, height: 21 }
      noiseFloor: 32
      convolutions: [{ filters: 6, size: 3, stride: 3 }]
      hidden: [96]
      activation: relu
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
