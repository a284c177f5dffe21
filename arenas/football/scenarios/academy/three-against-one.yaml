game: football
about: Three attackers against a defender and a keeper
seconds: 12
options: { length: 24, width: 18, goalWidth: 5, goalHeight: 2 }
players:
  - { x: [-0.5, 0.5], z: [0.5, 1] }
  - { x: [3.5, 4.5], z: [3, 4.5], heading: -20 }
  - { x: [-4.5, -3.5], z: [3, 4.5], heading: 20 }
opponents:
  - { x: [-0.3, 0.3], z: 11.4, heading: 180 } # The keeper
  - { x: [-0.5, 0.5], z: [7, 8], heading: 180 }
ball: { x: [-0.5, 0.5], z: [2, 2.5] }
success: goal
failure: [turnover, conceded]
