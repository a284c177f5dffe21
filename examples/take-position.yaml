about: The skill of take-position.js, on the shipped decoder, from a copy of the encoder `follow`

stages:
  - name: position
    task: ./take-position.js
    from: drills
    copy: { position: follow }
    options: { physics: stand-in }
    environments: 256
    algorithm:
      name: ppo
      explore: latent
      optimiser: muon
      horizon: 32
      minibatch: 2048
      epochs: 3
      critic: [192, 128]
      gamma: 0.985
      lambda: 0.9
      learningRate: 0.002
      targetKl: [0.04, 0.01]
      maxGradientNorm: 1
    reportEvery: 10
    steps: 3M
