game: football
about: Score in an empty goal
seconds: 10
options: { length: 24, width: 18, goalWidth: 5, goalHeight: 2 }
players:
  - { x: [-1, 1], z: [1, 2], heading: [-20, 20] }
ball: { x: [-2, 2], z: [3.5, 5] }
success: goal
failure: [turnover, conceded]
