game: racing
about: Pass a slower car from its slipstream, cleanly
seconds: 30
options: { track: harbour }
players:
  - { x: [-3, 3], z: [0, 10], speed: [42, 46] }
opponents:
  - { x: [-3, 3], z: [30, 40], speed: [32, 36] }
success: ahead
failure: [offCourse, atFault]
