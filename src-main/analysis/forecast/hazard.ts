import type { Box } from '../grid/coordinates.ts'
import type { Field } from '../grid/field.ts'
import type { RangeRegion } from '../combat/range-region.ts'
import type { MapData } from '../model/map-data.ts'
import { getPositionFactor, type ThreatSource } from '../threat/threat-source.ts'
import { createLattice } from './lattice.ts'

/** A position with a smaller 80% radius counts as exact. */
const MIN_RADIUS_PIXELS = 8
/** The chance of a hit is taken as 0 beyond the weapon's range plus this many 80% radii. */
const SUPPORT_RADII = 1.5
const EDGE_WIDTH_PIXELS = 32
const PROFILE_SAMPLE_COUNT = 32
const ERROR_QUANTILE_COUNT = 48
/** The ratio of radius to range is rounded to this many steps per power of two, so that profiles can be cached. */
const PROFILES_PER_OCTAVE = 4

const profileCache = new Map<number, Float32Array>()

/**
 * Returns the chance that a point is within range 1 of an enemy whose position has the 80% radius `radius`, at equal
 * steps of distance from the estimated position. The length of the position error is exponentially distributed.
 */
function getHitProfile(radius: number): Float32Array {
  return profileCache.getOrInsertComputed(Math.round(PROFILES_PER_OCTAVE * Math.log2(radius)), computeHitProfile)
}

function computeHitProfile(key: number): Float32Array {
  const roundedRadius = 2 ** (key / PROFILES_PER_OCTAVE)
  const profile = new Float32Array(PROFILE_SAMPLE_COUNT + 1)
  for (let sample = 0; sample < PROFILE_SAMPLE_COUNT; sample++) {
    const distance = ((sample + 0.5) / PROFILE_SAMPLE_COUNT) * (1 + SUPPORT_RADII * roundedRadius)
    for (let quantile = 0; quantile < ERROR_QUANTILE_COUNT; quantile++) {
      const error = (roundedRadius * Math.log((quantile + 0.5) / ERROR_QUANTILE_COUNT)) / Math.log(0.2)
      const cosine = (distance ** 2 + error ** 2 - 1) / (2 * distance * error)
      profile[sample] += Math.acos(Math.max(-1, Math.min(1, cosine))) / Math.PI / ERROR_QUANTILE_COUNT
    }
  }
  return profile
}

function getSquaredBoxDistance({ left, top, right, bottom }: RangeRegion, x: number, y: number): number {
  const dx = x < left ? left - x : x > right ? x - right : 0
  const dy = y < top ? top - y : y > bottom ? y - bottom : 0
  return dx * dx + dy * dy
}

interface HazardOptions {
  /** The chance that the source is there at all. */
  readonly weight?: number
  /** The radius in pixels that contains the source's true position with probability 0.8. */
  readonly radius?: number
  /** In pixels per frame. */
  readonly velocityX?: number
  readonly velocityY?: number
}

/** A threat source during one interval of time, in which it moves in a straight line. Its position may be uncertain. */
export class Hazard {
  readonly source: ThreatSource
  readonly radius: number
  readonly velocityX: number
  readonly velocityY: number
  /** The damage per second, times the chance that the source exists. */
  readonly damagePerSecond: number
  /** The distance from the center of the source's box to the edge of its range. */
  readonly reach: number
  readonly #centerX: number
  readonly #centerY: number
  /** No point farther than this from the center, on either axis, is threatened. */
  readonly #support: number
  readonly #profile: Float32Array | null

  constructor(source: ThreatSource, { weight = 1, radius = 0, velocityX = 0, velocityY = 0 }: HazardOptions = {}) {
    const { left, top, right, bottom, maxRange } = source.range
    this.source = source
    this.radius = radius < MIN_RADIUS_PIXELS ? 0 : radius
    this.velocityX = velocityX
    this.velocityY = velocityY
    this.damagePerSecond = source.damagePerSecond * weight
    this.reach = maxRange + (right - left + bottom - top) / 4
    this.#centerX = (left + right) / 2
    this.#centerY = (top + bottom) / 2
    this.#profile = this.radius > 0 ? getHitProfile(radius / this.reach) : null
    this.#support = this.#profile
      ? this.reach + SUPPORT_RADII * radius
      : maxRange + Math.max(right - left, bottom - top) / 2
  }

  /** The greater of the speeds along the two axes. */
  get speed(): number {
    return Math.max(Math.abs(this.velocityX), Math.abs(this.velocityY))
  }

  /** Whether the hazard can threaten any point of `box` within `frames` of the start of its interval. */
  canReachBox({ left, top, right, bottom }: Box, frames: number): boolean {
    const margin = this.#support + this.speed * frames
    const [x, y] = [this.#centerX, this.#centerY]
    return x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin
  }

  /** Returns the expected damage per second at (x, y), `frames` after the start of the interval. */
  getDamageRate(x: number, y: number, frames: number): number {
    const dx = x - this.#centerX - this.velocityX * frames
    const support = this.#support
    if (dx > support || dx < -support) return 0
    const dy = y - this.#centerY - this.velocityY * frames
    if (dy > support || dy < -support) return 0
    const chance = this.#getHitChance(dx, dy, 0)
    return chance > 0 ? chance * this.damagePerSecond * getPositionFactor(this.source, x, y) : 0
  }

  /**
   * Adds the expected damage per second, `frames` after the start of the interval, to the cells of `field` in `window`.
   * The edge of an exact range fades outward, so that a step between two safe cells does not cut into it.
   */
  addToField(field: Field, window: Box, frames: number): void {
    const { width, cellSize, values } = field
    const { source, damagePerSecond } = this
    const { modifier } = source
    const hasConditions = source.detectorRanges !== null || source.supersededBy !== undefined
    const profile = this.#profile
    const support = this.#support + (profile ? 0 : EDGE_WIDTH_PIXELS)
    const samplesPerPixel = PROFILE_SAMPLE_COUNT / support
    const centerX = this.#centerX + this.velocityX * frames
    const centerY = this.#centerY + this.velocityY * frames
    const firstColumn = Math.max(window.left, Math.ceil((centerX - support) / cellSize - 0.5)) | 0
    const lastColumn = Math.min(window.right, Math.floor((centerX + support) / cellSize - 0.5)) | 0
    const firstRow = Math.max(window.top, Math.ceil((centerY - support) / cellSize - 0.5)) | 0
    const lastRow = Math.min(window.bottom, Math.floor((centerY + support) / cellSize - 0.5)) | 0
    const indexCache = modifier?.zones.getIndexCache(field)
    for (let row = firstRow; row <= lastRow; row++) {
      const y = (row + 0.5) * cellSize
      const dy = y - centerY
      for (let column = firstColumn, cell = row * width + column; column <= lastColumn; column++, cell++) {
        const x = (column + 0.5) * cellSize
        const dx = x - centerX
        let chance = profile
          ? profile[Math.min(PROFILE_SAMPLE_COUNT, (Math.sqrt(dx * dx + dy * dy) * samplesPerPixel) | 0)]
          : this.#getHitChance(dx, dy, EDGE_WIDTH_PIXELS)
        if (chance === 0) continue
        if (hasConditions) chance *= getPositionFactor(source, x, y)
        else if (modifier && indexCache)
          chance *= modifier.factors[(indexCache[cell] ||= 1 + modifier.zones.getIndex(x, y)) - 1]
        values[cell] += chance * damagePerSecond
      }
    }
  }

  #getHitChance(dx: number, dy: number, edgeWidth: number): number {
    const profile = this.#profile
    if (profile) {
      const sample = (Math.sqrt(dx * dx + dy * dy) * PROFILE_SAMPLE_COUNT) / this.#support
      return sample < PROFILE_SAMPLE_COUNT ? profile[sample | 0] : 0
    }
    const { range } = this.source
    const distance = Math.sqrt(getSquaredBoxDistance(range, this.#centerX + dx, this.#centerY + dy))
    if (distance < range.minRange) return 0
    const excess = distance - range.maxRange
    return excess <= 0 ? 1 : excess < edgeWidth ? 1 - excess / edgeWidth : 0
  }
}

/** The threat during one interval of a timeline. */
export interface ThreatInterval {
  readonly hazards: readonly Hazard[]
  /** The expected damage per second from enemies that have no position of their own, or null if there are none. */
  readonly background: Field | null
}

/** Returns a lattice with the damage per second of `hazards`, `frames` into their interval, plus `background`. */
export function rasterizeHazards(
  map: Pick<MapData, 'width' | 'height'>,
  hazards: readonly Hazard[],
  background: Field | null,
  frames = 0,
): Field {
  const field = createLattice(map)
  if (background) field.values.set(background.values)
  const window = { left: 0, top: 0, right: field.width - 1, bottom: field.height - 1 }
  for (const hazard of hazards) hazard.addToField(field, window, frames)
  return field
}
