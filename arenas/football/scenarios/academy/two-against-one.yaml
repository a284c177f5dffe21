game: football
about: Two attackers pass one defender, with no keeper
seconds: 12
options: { length: 24, width: 18, goalWidth: 5, goalHeight: 2 }
players:
  - { x: [1.5, 2.5], z: [0, 0.5] }
  - { x: [-4, -3], z: [1, 3] }
opponents:
  - { x: [0, 1.5], z: [7, 8], heading: 180 }
ball: { x: [1.5, 2.5], z: [1.5, 2] }
success: goal
failure: [turnover, conceded]
