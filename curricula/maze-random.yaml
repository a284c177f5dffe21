about: The learned game maze-random-dream, which draws a new maze as it is explored

stages:
  - name: model
    task: maze/play
    options: { variant: random, seconds: 12 }
    policy:
      camera: { view: above, width: 21, height: 21 }
    algorithm:
      { name: learn-game, player: champion, randomShare: 0.4, episodes: 2000, sizes: { tiles: 4, memorySide: 32 } }
    steps: 300k
    reportEvery: 20
    checkpointEvery: 100
