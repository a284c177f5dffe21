about: The shipped build `reinforce`, by REINFORCE with a baseline and then its off-policy phase

defaults:
  task: hockey/score
  loadout: light
  environments: 32
  options: { seconds: 20 }
  algorithm: { name: reinforce, horizon: 64, critic: [128, 64], entropy: 0.01 }
  checkpointEvery: 100

stages:
  # Whole returns are noisy, so it starts with a reward that comes at once. One block works the pedals, and another steers.
  - name: reach
    policy:
      features: bearings
      hidden: [128, 64]
      activation: relu
      actions: [[acceleration, brake, nitro], [steer]]
      levels: { acceleration: 2, steer: 5 }
    starts: anywhere
    opponents: self
    rewards: { approach: 0.02, touch: 0.1 }
    algorithm: { gamma: 0.9, learningRate: 0.0005, entropy: 0.03 }
    steps: 600k

  - name: on-policy
    starts: { shot: 2, anywhere: 3, restart: 3 }
    opponents: { self: 3, random: 2, chaser: 1 }
    rewards: { goal: 0.5, puckAdvance: 0.01, approach: 0.003 }
    algorithm: { gamma: 0.95, learningRate: [0.0005, 0.0003] }
    steps: 4M

  # By now most of an update is noise, so the updates shrink.
  - name: settle
    starts: { shot: 1, anywhere: 2, restart: 3 }
    opponents: { self: 1, chaser: 1 }
    rewards: { goal: 0.5, puckAdvance: 0.01, approach: 0.002 }
    algorithm: { gamma: 0.96, learningRate: [0.00012, 0.00003], entropy: 0.003 }
    steps: 2.5M

  # A goal comes too late to teach aim. Getting behind the puck, and a shot on target, are known at once.
  - name: aim
    options: { seconds: 25 }
    starts: { faceOff: 1, anywhere: 2 }
    opponents: { chaser: 1, self: 1 }
    rewards: { goal: 0.5, onTarget: 0.2, lineUp: 0.15, puckAdvance: 0.01, approach: 0.002 }
    algorithm: { gamma: 0.93, learningRate: [0.0004, 0.00005], entropy: 0.005 }
    steps: 3M

  # Against stronger bots. A step is worth the goals of the next 60, and how much closer the puck came to the goal.
  - name: off-policy
    options: { seconds: 36 }
    starts: { restart: 1, faceOff: 1, anywhere: 1 }
    opponents: { tactician: 1, chaser: 1 }
    rewards: { goal: 1, puckAdvance: 0.01 }
    algorithm:
      name: off-policy-reinforce
      lookAhead: 60
      horizon: 360
      memory: 60k
      reuse: 2
      minibatch: 1024
      critic: [128, 64]
      learningRate: [0.00002, 0.000005]
    checkpointEvery: 20
    reportEvery: 2
    steps: 1.2M
