game: football
about: Three break from their own half at a defender and a keeper, with another defender chasing back
seconds: 15
options: { length: 24, width: 18, goalWidth: 5, goalHeight: 2 }
players:
  - { x: [-1, 1], z: [-4.5, -4], speed: 1 }
  - { x: [4, 5], z: [-3, -1], speed: 1 }
  - { x: [-5, -4], z: [-3, -1], speed: 1 }
opponents:
  - { x: [-0.3, 0.3], z: 11.4, heading: 180 } # The keeper
  - { x: [-2, 2], z: [6, 7], heading: 180 }
  - { x: [-3, 3], z: [-9, -8] }
ball: { x: [-1, 1], z: [-2.8, -2.3], speed: [0.5, 1] }
success: goal
failure: [turnover, conceded]
