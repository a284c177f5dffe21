/** The figures that `pursuit` drives by. They came from a search for the quickest clean laps on generated circuits. */
export const TUNING = {
  /** Metres that the racing line keeps inside the edges. */
  margin: 1.1,
  /** The shares of the grip limit that the speed profile counts on. */
  turning: 0.9,
  braking: 0.98,
  /** It steers for a point this many metres ahead, and this many seconds further. */
  aimMetres: 5.6,
  aimSeconds: 0.32,
  /** Seconds by which it reads the line's curvature and speed early, to make up for the car's lag. */
  steerLead: 0.14,
  pedalLead: 0.078,
  /** Radians of extra steering at the grip limit. */
  understeer: 0.042,
  /** Extra steering for a rate of turn that falls short, as a share of what that rate needs. */
  yawGain: 1.2,
  /** The seconds in which it means to mend an error of speed. */
  pedalSeconds: 0.22,
  /** The acceleration that a unit of brake is taken to give, in m/s^2. */
  brakeBite: 27,
  /** It lifts off from this slip angle of the rear tyres, in radians. */
  slide: 0.079,
};
