/** The tactician's figures, in metres, seconds and radians. An evolution strategy found them, mostly in self-play. */
export const TUNING = {
  // Estimating the time to reach a point
  pickUp: 10.2, // Assumed acceleration
  topSpeed: 27.4,
  turnCost: 0.215, // Seconds for a quarter turn

  // Driving
  steerLead: 0.058, // Seconds of present turning to allow for
  steerGain: 1.77,
  arcGain: 1.04, // Weight of the lock that would arc onto the target
  tightestArc: 1.46, // Brake when that arc needs more than this many full locks
  reverseBeyond: 2.86, // Bearing at which to start backing round
  reverseUntil: 0.925,
  nitroCone: 0.385,
  nitroAbove: 3.08,
  driftBeyond: 0.997,
  boardsWarning: 0.449, // Brake this many seconds before the boards

  // Choosing the striker and the shot
  wrongSideCost: 2.11, // Seconds for being beside the shot rather than behind it
  loyalty: 0.198, // Seconds in favour of the present striker
  earlyContact: 0.134,
  horizon: 3.02, // The longest forecast
  goalSpread: 2.78, // How far off the middle of the goal a shot may go
  goalDepth: 1.22,
  dangerZone: 22.3, // Within this of our goal, clear rather than shoot
  shotSpeed: 17.7,

  // Striking
  contactOffset: 0.889, // How far behind the puck's centre to aim
  runUp: 0.249, // And further back, for each metre still to go, while off line
  longestRunUp: 11.3,
  widestCut: 0.471, // Further off line than this, go round the puck
  berth: 4.45,
  boardsMargin: 0.248,
  boardsOffset: 0.987, // Replaces a run-up that would lie in the boards
  strikeSpeed: 37.5,
  cutCaution: 8.65, // Less speed when off line
  approachSpeed: 0.289, // More speed for each metre still to go

  // Covering
  coverLead: 0.501, // Seconds of forecast
  coverWidth: 0.719, // The share of the puck's x to follow
  coverGap: 48.7,
  deepestCover: 10, // From our goal line
  coverSlack: 8.7,
  coverSpeed: 4.83,
  creepSpeed: 1.85,
};
