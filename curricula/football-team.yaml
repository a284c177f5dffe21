about: The shipped build `champion`. It learns to give orders, and then to carry them out among opponents

stages:
  - { include: football-orders }
  - { include: football-scrimmage, set: { review.from: embody, unite.options.sketch: 'stage:resurvey' } }
