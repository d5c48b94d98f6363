import { CELL_SIZE } from '../../grid/coordinates.ts'
import type { Terrain } from '../../terrain/terrain.ts'
import type { SimulatedUnit } from './simulated-unit.ts'

const BUCKET_SIZE_PIXELS = 256
/** No weapon's range exceeds this many buckets. */
const PROXIMITY_RADIUS_BUCKETS = 2
/** Added to the distance of a target that does not attack, so that armed targets are preferred. */
const UNARMED_TARGET_PENALTY_PIXELS = 192

/** A uniform-grid spatial index of unit positions at one frame, for range queries. */
export class UnitSpatialIndex {
  readonly terrain: Terrain
  /** In buckets. */
  readonly #width: number
  readonly #height: number
  /** By bucket, bitmasks of the teams with a unit in it, and of those with one within `PROXIMITY_RADIUS_BUCKETS`. */
  readonly #teamMasks: Int32Array
  readonly #nearbyTeamMasks: Int32Array
  /** Each bucket's auto-targetable units, as linked lists of indexes into `#units`. */
  readonly #listHeads: Int32Array
  readonly #listLinks: number[] = []
  readonly #queryResults: SimulatedUnit[] = []
  #units: readonly SimulatedUnit[] = []

  constructor(terrain: Terrain) {
    const [width, height] = [terrain.width * CELL_SIZE, terrain.height * CELL_SIZE]
    this.terrain = terrain
    this.#width = Math.ceil(width / BUCKET_SIZE_PIXELS)
    this.#height = Math.ceil(height / BUCKET_SIZE_PIXELS)
    this.#teamMasks = new Int32Array(this.#width * this.#height)
    this.#nearbyTeamMasks = new Int32Array(this.#width * this.#height)
    this.#listHeads = new Int32Array(this.#width * this.#height)
  }

  rebuildIndex(units: readonly SimulatedUnit[]): void {
    this.#units = units
    this.#teamMasks.fill(0)
    this.#nearbyTeamMasks.fill(0)
    this.#listHeads.fill(-1)
    for (let index = 0; index < units.length; index++) {
      const unit = units[index]
      const { x, y } = unit.controller
      this.#listLinks[index] = -1
      if (!unit.isAutoTargetable) continue
      const bucket = this.#getBucketIndex(x, y)
      if (!(this.#teamMasks[bucket] & unit.teamBit)) this.#markTeamPresence(bucket, unit.teamBit)
      this.#listLinks[index] = this.#listHeads[bucket]
      this.#listHeads[bucket] = index
    }
  }

  /** A conservative test of whether any enemy may be within weapon range. */
  isNearEnemy({ controller: { x, y }, teamBit }: SimulatedUnit): boolean {
    return (this.#nearbyTeamMasks[this.#getBucketIndex(x, y)] & ~teamBit) !== 0
  }

  /** Returns the nearest enemy in range of `unit`, preferring armed ones, or null if there is none. */
  findAttackTarget(unit: SimulatedUnit): SimulatedUnit | null {
    if (!this.isNearEnemy(unit)) return null
    const count = this.#queryBuckets(unit, unit.maxWeaponRange + 2 * unit.radius, ~unit.teamBit)
    let target: SimulatedUnit | null = null
    for (let index = 0, minCost = Infinity; index < count; index++) {
      const candidate = this.#queryResults[index]
      const weapon = unit.getWeaponAgainst(candidate)
      if (!weapon) continue
      const edgeDistance = unit.getEdgeDistance(candidate)
      const cost = edgeDistance + (candidate.maxWeaponRange ? 0 : UNARMED_TARGET_PENALTY_PIXELS)
      if (cost >= minCost || edgeDistance > weapon.maxRange) continue
      minCost = cost
      target = candidate
    }
    return target
  }

  /**
   * Returns the auto-targetable units of the same team within `radius` pixels of `unit`, which may include `unit`
   * itself.
   */
  findNearbyAllies(unit: SimulatedUnit, radius: number): SimulatedUnit[] {
    const count = this.#queryBuckets(unit, radius, unit.teamBit)
    return this.#queryResults.slice(0, count).filter((candidate) => unit.getEdgeDistance(candidate) <= radius)
  }

  /**
   * Writes to the start of `#queryResults` the auto-targetable units of `teamMask` from the buckets within `radius`
   * pixels, and returns their count.
   */
  #queryBuckets({ controller: { x, y } }: SimulatedUnit, radius: number, teamMask: number): number {
    let count = 0
    const left = Math.max(0, ((x - radius) / BUCKET_SIZE_PIXELS) | 0)
    const right = Math.min(this.#width - 1, ((x + radius) / BUCKET_SIZE_PIXELS) | 0)
    const bottom = Math.min(this.#height - 1, ((y + radius) / BUCKET_SIZE_PIXELS) | 0)
    for (let row = Math.max(0, ((y - radius) / BUCKET_SIZE_PIXELS) | 0); row <= bottom; row++) {
      for (let bucket = row * this.#width + left; bucket <= row * this.#width + right; bucket++) {
        for (
          let index = this.#teamMasks[bucket] & teamMask ? this.#listHeads[bucket] : -1;
          index >= 0;
          index = this.#listLinks[index]
        ) {
          const candidate = this.#units[index]
          if (candidate.teamBit & teamMask && candidate.isAutoTargetable) this.#queryResults[count++] = candidate
        }
      }
    }
    return count
  }

  #markTeamPresence(bucket: number, teamBit: number): void {
    const width = this.#width
    const column = bucket % width
    const row = (bucket / width) | 0
    this.#teamMasks[bucket] |= teamBit
    for (
      let y = Math.max(0, row - PROXIMITY_RADIUS_BUCKETS);
      y <= Math.min(row + PROXIMITY_RADIUS_BUCKETS, this.#height - 1);
      y++
    )
      for (
        let x = Math.max(0, column - PROXIMITY_RADIUS_BUCKETS);
        x <= Math.min(column + PROXIMITY_RADIUS_BUCKETS, width - 1);
        x++
      )
        this.#nearbyTeamMasks[y * width + x] |= teamBit
  }

  #getBucketIndex(x: number, y: number): number {
    return ((y / BUCKET_SIZE_PIXELS) | 0) * this.#width + ((x / BUCKET_SIZE_PIXELS) | 0)
  }
}
