about: Every stage from motion files to a team, each layer on the one before. Get the files with `touchline mocap fetch`

stages:
  - { include: football-motor }
  - { include: football-drills, set: { chase.from: settle } }
  - { include: football-orders, set: { drills: 'stage:shoot-prior' } }
  - include: football-scrimmage
    set: { duel.from: shoot-prior, review.from: embody, unite.options.sketch: 'stage:resurvey' }
