game: football
about: Beat the keeper alone
seconds: 10
options: { length: 24, width: 18, goalWidth: 5, goalHeight: 2 }
players:
  - { x: [-1.5, 1.5], z: [2.5, 3], heading: [-15, 15] }
opponents:
  - { x: [-0.3, 0.3], z: 11.4, heading: 180 } # The keeper
ball: { x: [-1.5, 1.5], z: [4, 5] }
success: goal
failure: [turnover, conceded]
