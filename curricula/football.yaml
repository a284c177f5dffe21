about: Every stage from motion files to a team, each layer on the one before. Get the files with `touchline mocap fetch`

stages:
  - { include: football-motor }
  - { include: football-drills, set: { chase.decoder: settle } }
  - { include: football-orders, set: { drills: 'stage:shoot-prior' } }
  - include: football-scrimmage
    set: { duel.encoders: shoot-prior, review.from: embody, unite.options.sketch: 'stage:resurvey' }
