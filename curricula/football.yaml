about: Every stage from motion files to a team, each layer on the one before. Get the files with `touchline mocap fetch`

stages:
  - { include: football-motor }
  - { include: football-drills, set: { chase.decoder: settle } }
  - { include: football-team, set: { drills: 'stage:shoot-prior' } }
