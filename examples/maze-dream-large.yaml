about: The learned maze at the scale of GameGAN's paper. It is meant for a GPU, with --engine.

stages:
  - name: model
    task: maze/play
    policy:
      camera: { view: above, width: 84, height: 84 }
      convolutions: [{ filters: 16, size: 12, stride: 12 }]
    algorithm:
      name: learn-game
      player: champion
      randomShare: 0.4
      episodes: 40k
      sizes:
        patch: 12
        tiles: 32
        encoding: 32
        summary: 512
        hidden: 512
        noise: 32
        detail: 128
        memorySide: 39
        memoryDepth: 16
        renderer: 128
        discriminator: 64
      sequences: 12
      drawn: 12
      unroll: 9
      freeRun: 9
      learningRate: [0.004, 0.0001]
    steps: 20M
