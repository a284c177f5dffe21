game: football
about: Turn in a ball that is played low from the corner, past a defender and a keeper
seconds: 10
options: { length: 24, width: 18, goalWidth: 5, goalHeight: 2 }
players:
  - { x: [2, 3], z: [5.5, 6.5], heading: 20 }
  - { x: [-2.5, -1.5], z: [5, 6], heading: 30 }
opponents:
  - { x: [-0.3, 0.3], z: 11.4, heading: 180 } # The keeper
  - { x: [-2.5, -1.5], z: [10, 10.5], heading: 110 }
ball: { x: 8.8, z: 11.8, heading: [-122, -116], speed: [5, 6] }
success: goal
failure: [turnover, conceded]
