import type { UnitCoverage } from '../model/unit-coverage.ts'
import type { Economy } from '../economy/economy.ts'
import type { Frame, Pixel } from '../grid/coordinates.ts'
import type { Message } from '../model/message.ts'
import type { Cast } from '../model/spells.ts'
import type { VisionShare } from '../model/vision-share.ts'
import type { UnitTracks } from './unit-tracks.ts'

export interface BuildOrderItem {
  readonly slot: number
  /** The frame at which production or research started. */
  readonly frame: Frame
  readonly kind: 'unit' | 'building' | 'upgrade' | 'tech'
  /** A unit type id, upgrade id or tech id, depending on `kind`. */
  readonly id: number
  /** The player's used supply immediately before this item. */
  readonly supply: number
}

/** One piece of evidence about a unit, as shown to the user. */
export interface Evidence {
  readonly frame: Frame
  readonly message: Message
  readonly position: Pixel | null
}

/** The evidence for all units, stored as columns. Read it with `getUnitEvidence`. */
export interface EvidenceTable {
  /** The rows of unit `u` are those from `first[u]` up to but excluding `first[u + 1]`. */
  readonly first: Uint32Array
  readonly frame: Int32Array
  readonly x: Uint16Array
  readonly y: Uint16Array
  /** Indexes into `messages`. */
  readonly messageIndex: Uint16Array
  readonly messages: readonly Message[]
}

/** The reconstructed history of a game: unit tracks, build orders and evidence. */
export interface GameReconstruction extends UnitCoverage {
  readonly tracks: UnitTracks
  /** Sorted by frame. Excludes commands that the game rejected. */
  readonly buildOrder: readonly BuildOrderItem[]
  /** Sorted by frame. Absent for a map file. A state file has no casts, so it keeps the replay's. */
  readonly casts?: readonly Cast[]
  /** See `Match.visionShares`. A state file keeps the replay's. */
  readonly visionShares?: readonly VisionShare[]
  readonly evidence?: EvidenceTable
  /** Absent for a map file. A state file has no economy, so it keeps the replay's. */
  readonly economy?: Economy
}
