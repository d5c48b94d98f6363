import { CLASSIC_UNIT_LIMIT, getTagIndexBits } from '../../src-main/analysis/games/broodwar/replay/replay.ts'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import type { MapData } from '../../src-main/analysis/model/map-data.ts'
import type { UnitType } from '../../src-main/analysis/model/rules.ts'
import { hasTrait, getBuildingTile } from '../../src-main/analysis/model/unit-types.ts'
import type { Frame, Pixel, Tile } from '../../src-main/analysis/grid/coordinates.ts'
import { findNearestCell } from '../../src-main/analysis/grid/nearest-cell.ts'
import { FULL_TILE_MASK, packCells } from '../../src-main/analysis/terrain/tile-masks.ts'
import type { TimedCommand } from '../replay-writer/write-commands.ts'

const TAG_GENERATION_STEP = 1 << getTagIndexBits(CLASSIC_UNIT_LIMIT)
const SEARCH_RADIUS_TILES = 10

/** State shared by both players: the current frame, the command list, tile occupancy and the game's tag allocator. */
export class Simulation {
  frame: Frame = 0
  readonly commands: TimedCommand[] = []
  readonly resources: { readonly type: UnitType; readonly position: Pixel; readonly tag: number }[]
  readonly #map: MapData
  /** 1 for each tile that is buildable and unoccupied. */
  readonly #buildableTiles: Uint8Array
  readonly #freeTags = [
    1,
    ...Array.from({ length: CLASSIC_UNIT_LIMIT - 1 }, (_, index) => CLASSIC_UNIT_LIMIT - index),
  ].map((index) => TAG_GENERATION_STEP + index)
  readonly #callbacksByFrame = new Map<Frame, (() => void)[]>()

  constructor(map: MapData) {
    this.#map = map
    const { masks } = packCells(map.walkable, map.width)
    this.#buildableTiles = map.buildable.map((flag, tile) => (masks[tile] === FULL_TILE_MASK ? flag : 0))
    this.resources = map.neutrals.map(({ type, position }) => ({
      type: BROOD_WAR.units[type],
      position,
      tag: this.allocateTag(),
    }))
    for (const { type, position } of this.resources) this.#markOccupied(type, getBuildingTile(type, position))
  }

  allocateTag(): number {
    return this.#freeTags.splice(0, 1)[0]
  }

  /** As in the game, inserts the tag second in the free list, with its generation incremented. */
  releaseTag(tag: number): void {
    this.#freeTags.splice(1, 0, tag + TAG_GENERATION_STEP)
  }

  scheduleOnce(frames: number, callback: () => void): void {
    const dueFrame = this.frame + Math.max(Math.round(frames), 1)
    this.#callbacksByFrame.getOrInsert(dueFrame, []).push(callback)
  }

  scheduleRepeating(frames: number, callback: () => void): void {
    this.scheduleOnce(frames, () => {
      callback()
      this.scheduleRepeating(frames, callback)
    })
  }

  runUntil(endFrame: Frame): void {
    for (; this.frame < endFrame; this.frame++)
      for (const callback of this.#callbacksByFrame.get(this.frame) ?? []) callback()
  }

  /**
   * Finds the placement nearest to `targetTile` with a one-tile margin, and with space for an add-on if `type` can have
   * one.
   */
  findPlacementNear(type: UnitType, targetTile: Tile, isSuitable: (tile: Tile) => boolean): Tile | null {
    const canHaveAddon = BROOD_WAR.units.some(
      (otherType) => hasTrait(otherType, 'addon') && otherType.builtBy === type.id,
    )
    const size = [type.tiles[0] + (canHaveAddon ? 4 : 2), type.tiles[1] + 2]
    const isValidPlacement = (x: number, y: number) => this.#isFootprintFree([x - 1, y - 1], size) && isSuitable([x, y])
    const placement = findNearestCell(this.#map, [targetTile[0], targetTile[1]], isValidPlacement, SEARCH_RADIUS_TILES)
    return placement && [placement[0], placement[1]]
  }

  reserveFootprint(type: UnitType, tile: Tile): void {
    if (hasTrait(type, 'refinery')) return
    if (!this.#isFootprintFree(tile, type.tiles))
      throw new Error(`Cannot place ${type.label} at tile ${tile.join()}: the footprint is occupied or unbuildable`)
    this.#markOccupied(type, tile)
  }

  #getFootprintRows([left, top]: Tile, [width, height]: readonly number[]): Uint8Array[] {
    const getRowOffset = (row: number) => (top + row) * this.#map.width + left
    return Array.from({ length: height }, (_, row) =>
      this.#buildableTiles.subarray(getRowOffset(row), getRowOffset(row) + width),
    )
  }

  #isFootprintFree(tile: Tile, size: readonly number[]): boolean {
    return this.#getFootprintRows(tile, size).every((row) => row.length === size[0] && !row.includes(0))
  }

  #markOccupied(type: UnitType, tile: Tile): void {
    for (const row of this.#getFootprintRows(tile, type.tiles)) row.fill(0)
  }
}
