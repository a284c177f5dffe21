about: A team that scores, from random weights on top of the shipped drills, in under ten minutes

stages:
  - name: team
    task: football/team
    options: { physics: sketch, seconds: 60 }
    starts: { kickOff: 2, looseBall: 1 }
    policy: { features: tactics, hidden: [128, 128], activation: elu, deviation: 0.25 }
    rewards: { goal: 1, reach: 0.008, ballAdvance: 0.03, fall: -0.1, pass: 0.1 }
    opponents: { playbook: 1, self: 2 }
    environments: 256
    reportEvery: 20
    checkpointEvery: 60
    algorithm:
      name: ppo
      optimiser: muon
      horizon: 32
      minibatch: 4096
      epochs: 2
      critic: [128, 128]
      gamma: 0.985
      lambda: 0.9
      learningRate: 0.002
      maxGradientNorm: 1
      entropy: 0.003
    steps: 12M
