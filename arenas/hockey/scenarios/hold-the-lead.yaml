game: hockey
about: Keep two attackers out for the last fifteen seconds
seconds: 15
players:
  - { x: [-2, 2], z: -60 }
  - { x: [-10, 10], z: [-50, -45] }
opponents:
  - { x: [-12, -4], z: [-8, -2], heading: 180, speed: 8 }
  - { x: [4, 12], z: [-8, -2], heading: 180, speed: 8 }
puck: { x: [-8, 8], z: [-22, -18] }
success: [time, goal]
failure: conceded
