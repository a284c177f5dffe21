game: hockey
about: Score from the open ice, with a defender chasing back
seconds: 12
players:
  - { x: [-4, 4], z: [4, 8], speed: 10 }
opponents:
  - { x: [8, 14], z: [-12, -6], speed: 10 }
puck: { x: [-3, 3], z: [22, 26] }
success: goal
failure: [turnover, conceded]
