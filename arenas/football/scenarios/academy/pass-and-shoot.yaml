game: football
about: A marked player has the ball out wide, and a team-mate is free before the keeper
seconds: 12
options: { length: 24, width: 18, goalWidth: 5, goalHeight: 2 }
players:
  - { x: [5.8, 6.2], z: [3.8, 4.2], heading: [-70, -50] }
  - { x: [-1, 1], z: [5.5, 6.5], heading: 45 }
opponents:
  - { x: [-0.3, 0.3], z: 11.4, heading: 180 } # The keeper
  - { x: [3.3, 3.7], z: [8, 8.5], heading: 160 }
ball: { x: [4.8, 5.2], z: [4.5, 4.8] }
success: goal
failure: [turnover, conceded]
