/** The values for a game that has no fitted ones. All are positive, because the fit scales them. */
export const DEFAULT_MOVEMENT_PARAMETERS = {
  /** The time that an unobstructed unit loses, as a fraction of the time that it would take at top speed. */
  groundDelay: 0.05,
  airDelay: 0.01,
  /** The time lost in reversing direction. A smaller turn loses less, and a start from rest half. */
  groundTurnFrames: 6,
  airTurnFrames: 6,

  /**
   * The fraction of its speed that an attacking unit keeps with an armed enemy in range: if it dies soon, if the enemy
   * does, and if neither does, in which case they may never have met. It never stops, because the enemy's position is
   * also an estimate.
   */
  losingSpeedFactor: 0.05,
  winningSpeedFactor: 0.25,
  passingSpeedFactor: 0.6,
  /** The fraction with an unarmed enemy in range, and with no enemy in range although the unit dies soon. */
  unarmedEnemySpeedFactor: 0.4,
  unseenEnemySpeedFactor: 0.85,
  /** A unit is assumed to be in combat for this long before its death. */
  finalFightFrames: 600,

  /** The delay per unit of crowding, for a unit of radius 16 with a clearance of 64 pixels. See `CrowdGrid`. */
  congestionCoefficient: 1,
  maxCongestionDelay: 6,
  /** The delay is proportional to the unit's radius, and inversely to its clearance, raised to these powers. */
  radiusExponent: 1,
  clearanceExponent: 1,
  /** Added to the distance from the nearest cliff to give the clearance. */
  baseClearancePixels: 32,
  /** The distance within which other units add to the crowding. */
  crowdRadiusPixels: 64,
  /** The weights of a unit behind, a stationary one and an oncoming one, relative to one ahead with the same heading. */
  trailingWeight: 0.2,
  stationaryWeight: 0.5,
  oncomingWeight: 1,

  /** A unit waits this long at a closed wall of its own team, or of another, and then the wall is taken to be wrong. */
  ownWallTimeoutFrames: 48,
  enemyWallTimeoutFrames: 240,

  /** A unit selected with others, and farther than this from their center unit, is moved to the second distance. */
  screenRadiusPixels: 420,
  regroupRadiusPixels: 96,
  /** The weight in the choice of that center of a unit that has arrived, relative to a moving one. */
  settledWeight: 3,
  /**
   * An observation that moves a unit at least this far beyond its tolerance also moves the allies within
   * `groupRadiusPixels` that were ordered in the same step.
   */
  groupCorrectionPixels: 160,
  groupRadiusPixels: 128,
}

export type MovementParameters = Readonly<typeof DEFAULT_MOVEMENT_PARAMETERS>
