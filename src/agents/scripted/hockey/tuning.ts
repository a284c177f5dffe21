export const TUNING = {
  pickUp: 6, topSpeed: 24, turnCost: 0.5, steerLead: 0.12, steerGain: 2, arcGain: 1, tightestArc: 1.6, reverseBeyond: 1.8, reverseUntil: 0.8,
  nitroCone: 0.3, nitroAbove: 5, driftBeyond: 0.5, boardsWarning: 0.4,
  wrongSideCost: 1, loyalty: 0.3, earlyContact: 0.1, horizon: 2.5, goalSpread: 4, goalDepth: 2, dangerZone: 30, shotSpeed: 30,
  contactOffset: 1.7, longestRunUp: 10, runUp: 0.4, berth: 5, widestCut: 0.7, boardsMargin: 0.5, boardsOffset: 1.2, strikeSpeed: 22, cutCaution: 10, approachSpeed: 0.4,
  coverLead: 1, coverWidth: 0.4, deepestCover: 8, coverGap: 30, coverSlack: 8, coverSpeed: 4, creepSpeed: 3,
};
