import type { Terrain } from '../terrain/terrain.ts'
import type { UnitTracks } from '../tracking/unit-tracks.ts'
import type { Player } from './replay-info.ts'
import type { GameRules } from './rules.ts'
import type { Cast } from './spells.ts'
import type { UnitCoverage } from './unit-coverage.ts'
import type { VisionShare } from './vision-share.ts'

/**
 * The game data that the threat, route, wall and moment analyses need. A map without a replay has no players and empty
 * tracks.
 */
export interface Match {
  readonly rules: GameRules
  readonly terrain: Terrain
  readonly players: readonly Player[]
  readonly tracks: UnitTracks
  /** Sorted by frame. Absent for a map file. */
  readonly casts?: readonly Cast[]
  /** Sorted by frame. If absent, allies share vision for the whole game, and nobody else does. */
  readonly visionShares?: readonly VisionShare[]
  /** What `tracks` lacks. Pass the match to `findCoverageGaps` before presenting a result that depends on units. */
  readonly coverage: UnitCoverage
}
