game: racing
about: Stay ahead of a car that is close behind
seconds: 30
options: { track: harbour }
players:
  - { x: [-3, 3], z: [30, 40], speed: [36, 40] }
opponents:
  - { x: [-3, 3], z: [5, 15], speed: [38, 42] }
success: time
failure: [behind, offCourse, atFault]
