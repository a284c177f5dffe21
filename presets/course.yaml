# The grading of the ice hockey project in UT Austin's deep learning course: 4 opponents x 4 puck starts x 2 sides.
# The course's own opponents cannot be shipped. Name them with --against, or the four shipped bots that play to win stand in.
arena: hockey
format: gauntlet
against: [champion, tactician, reinforce, chaser]
games: 8
openings:
  - puck: [0, 1]
  - puck: [0, -1]
  - puck: [1, 0]
  - puck: [-1, 0]
options: { players: 2, seconds: 120, goals: 3 }
timeControl:
  step: 0
  bank: 12
  cameraBank: 60
  # The course tells an image agent of its own karts, and of nothing else.
  cameraKeeps: [position, heading, velocity, spin, wheel, nitro, skid, boost, rescue, item, stun]
fullMarks: 1
sandbox: true
