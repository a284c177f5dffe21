about: The build pixel-driver, which copies recorded laps from its camera, and then has its mistakes corrected

defaults:
  task: racing/time-trial
  options: { track: random, scenery: random, laps: 1, seconds: 60 }

stages:
  - name: copy
    policy:
      # Beside the image it has only a speedometer.
      camera:
        width: 32
        height: 12
        samples: 2
        position: [0, 4, -4]
        pitch: 15
        fieldOfView: 38
        range: 100
        light: 1
        keep: [velocity.z]
      convolutions: [{ filters: 12, size: 4, stride: 2 }, { filters: 24, size: 2, stride: 2 }]
      hidden: [64, 64]
      activation: relu
    algorithm:
      name: clone-replays
      replays: ./laps
      optimiser: muon
      learningRate: [0.004, 0.0004]
      minibatch: 256
      memory: 100k
    steps: 700k
    reportEvery: 10
    checkpointEvery: 100

  - name: correct
    algorithm:
      name: dagger
      teacher: tourist
      optimiser: muon
      learningRate: [0.003, 0.0002]
      minibatch: 256
      horizon: 32
      memory: 100k
      reuse: 6
    steps: 100k
    checkpointEvery: 100
