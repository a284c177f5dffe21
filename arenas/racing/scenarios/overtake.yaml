game: racing
about: Pass a car from its slipstream, cleanly
seconds: 30
options: { track: harbour }
players:
  - { x: [-3, 3], z: [0, 10], speed: [26, 30] }
opponents:
  - { x: [-3, 3], z: [25, 35], speed: [26, 30] }
success: ahead
failure: [offCourse, atFault]
