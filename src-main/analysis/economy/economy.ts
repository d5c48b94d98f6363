import type { Frame, Pixel } from '../grid/coordinates.ts'
import { countFramesUpTo } from '../tracking/timeline.ts'

/** The series that both games have. Incomes are per minute of real time; values are minerals plus gas. */
const COMMON_SERIES_NAMES = [
  'minerals',
  'gas',
  'mineralsGathered',
  'gasGathered',
  'mineralIncome',
  'gasIncome',
  'supplyUsed',
  'supplyCap',
  'workers',
  'armyValue',
  'valueLost',
  'townHalls',
  'idleTownHalls',
  'producers',
  'idleProducers',
  'larvae',
] as const
/** A StarCraft II replay has no evidence of idle workers. */
export const SERIES_NAMES = [...COMMON_SERIES_NAMES, 'idleWorkers'] as const
export type SeriesName = (typeof SERIES_NAMES)[number]

/** One quantity over the game. Each array has one element per entry of `Economy.sampleFrames`. */
export interface Series {
  /** A recorded series equals the replay's statistics at `PlayerEconomy.recordedFrames` and is interpolated between. */
  readonly source: 'recorded' | 'estimated'
  readonly values: Float32Array
  /** The 10th and 90th percentiles of the true value. Set on the estimated series that have been calibrated. */
  readonly interval?: { readonly low: Float32Array; readonly high: Float32Array }
}

/** From `frame` up to but excluding `endFrame`. */
export interface FrameRange {
  readonly frame: Frame
  readonly endFrame: Frame
}

/** At least 240 frames with less than 1 supply free, under a cap below 200. */
export interface SupplyBlock extends FrameRange {
  readonly supplyCap: number
  /** The probability that the player was blocked, averaged over the range. 1 if the supply is recorded. */
  readonly probability: number
}

/** A unit, building or research that was in progress during the range. */
export interface ProductionItem extends FrameRange {
  readonly kind: 'unit' | 'building' | 'upgrade' | 'tech'
  /** A unit type id, upgrade id or tech id, depending on `kind`. */
  readonly id: number
  /** The level of an upgrade, and otherwise 1. */
  readonly level: number
  /** The frame at which it entered the queue. Equal to `frame` if it did not wait or the order's frame is unknown. */
  readonly queuedFrame: Frame
  /** The index in `UnitTracks` of the building that it occupied. Null for an egg, a construction, or if unknown. */
  readonly building: number | null
}

/** A range in which a completed, grounded town hall or producer had an empty queue. Zerg has neither: see `larvae`. */
export interface IdleInterval extends FrameRange {
  readonly role: 'townHall' | 'producer'
  /** The building's index in `UnitTracks`, and its type id. */
  readonly building: number
  readonly type: number
  readonly position: Pixel
}

/** A range in which one worker stood with no order. */
export interface IdleWorkerInterval extends FrameRange {
  readonly position: Pixel
}

/** The estimated number of a player's workers that gather at one base, per sample. */
export interface BaseWorkers {
  /** An index into `Terrain.bases`. */
  readonly base: number
  readonly position: Pixel
  readonly mineralWorkers: Float32Array
  readonly gasWorkers: Float32Array
}

/** One use of a StarCraft II macro ability, for the range in which it was in effect. */
export interface MacroAbilityUse extends FrameRange {
  readonly kind: 'inject' | 'chronoBoost' | 'mule'
  readonly source: 'recorded' | 'estimated'
  /** The index in `UnitTracks` of the target building. Null for a MULE. */
  readonly building: number | null
  readonly position: Pixel
}

/** One player's economy. All lists are sorted by `frame`. */
export interface PlayerEconomy {
  readonly slot: number
  readonly series: Readonly<Record<(typeof COMMON_SERIES_NAMES)[number], Series> & { idleWorkers?: Series }>
  /** The frames at which the replay records this player's statistics. Empty in Brood War. */
  readonly recordedFrames: readonly Frame[]
  /** Only the bases at which the player gathered, in order of first use. */
  readonly bases: readonly BaseWorkers[]
  readonly supplyBlocks: readonly SupplyBlock[]
  readonly production: readonly ProductionItem[]
  readonly idleIntervals: readonly IdleInterval[]
  readonly idleWorkerIntervals: readonly IdleWorkerInterval[]
  readonly macroAbilities: readonly MacroAbilityUse[]
}

/** The economies of the tracked players. Plain data, so that it can be cached and sent to the renderer process. */
export interface Economy {
  /** Every multiple of `ECONOMY_STEP_FRAMES` in the game and every recorded frame, in increasing order. */
  readonly sampleFrames: Int32Array
  readonly players: readonly PlayerEconomy[]
}

export const ECONOMY_STEP_FRAMES = 24
export const MAX_SUPPLY = 200
export const EMPTY_ECONOMY: Economy = { sampleFrames: Int32Array.of(0), players: [] }

/** Returns the multiples of `stepFrames` from 0 to `lastFrame`, inclusive. */
export const listSampleFrames = (lastFrame: Frame, stepFrames = ECONOMY_STEP_FRAMES): Int32Array =>
  Int32Array.from({ length: Math.floor(lastFrame / stepFrames) + 1 }, (_, index) => index * stepFrames)

/** Returns the index of the last sample at or before `frame`, for use with any series of `economy`. */
export const findSampleIndex = ({ sampleFrames }: Pick<Economy, 'sampleFrames'>, frame: Frame): number =>
  Math.max(0, countFramesUpTo(sampleFrames, frame) - 1)

export const isInRange = (range: FrameRange, frame: Frame): boolean => range.frame <= frame && frame < range.endFrame

/** Returns what is in progress or waiting in a queue at `frame`. Group it by `building` for each building's queue. */
export const listQueuedProduction = ({ production }: PlayerEconomy, frame: Frame): ProductionItem[] =>
  production.filter(({ queuedFrame, endFrame }) => queuedFrame <= frame && frame < endFrame)
