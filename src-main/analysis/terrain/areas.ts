import { MAX_GROUND_LEVEL } from '../model/map-data.ts'
import { toTile } from '../grid/coordinates.ts'
import { expandRectangle, toCellRectangle, fillRectangle, listCellIndexes } from '../grid/rectangles.ts'
import { findRoot } from '../grid/union-find.ts'
import type { Obstacle } from './obstacles.ts'
import type { Area, Topography } from './terrain.ts'

const MERGE_THRESHOLD_CELLS = 80
const MERGE_PEAK_THRESHOLD_PIXELS = 80
const MERGE_ALTITUDE_RATIO = 0.9
const START_RADIUS_TILES = 3
const MIN_AREA_CELLS = 64
const BLOCKED_CELL_ID = -1
const MIN_SMALL_ZONE_ID = -32768

/** A cell on the boundary between the areas with ids `a` and `b`, where `a` < `b`. */
export interface FrontierCell {
  readonly x: number
  readonly y: number
  readonly a: number
  readonly b: number
}

/** Union-find state of the watershed. Basins grow in order of descending altitude. Basin 0 means unlabeled. */
class WatershedBasins {
  readonly parent = [0]
  readonly sizes = [0]
  readonly peakAltitudes = [0]
  readonly peakCells = [0]
  /** Flat triples (basin, basin, cell) for each contact that did not merge the two basins, by descending altitude. */
  readonly contacts: number[] = []
  readonly #tieBreakByPair = new Map<number, boolean>()

  createBasin(cell: number, altitude: number): number {
    this.sizes.push(0)
    this.peakAltitudes.push(altitude)
    this.peakCells.push(cell)
    return this.parent.push(this.parent.length) - 1
  }

  /** Merges the two basins or records a frontier cell between them. Returns the basin to which `cell` is assigned. */
  resolveContact(
    firstBasin: number,
    secondBasin: number,
    cell: number,
    altitude: number,
    isNearStart: (cell: number) => boolean,
  ): number {
    const { sizes, peakAltitudes } = this
    const smaller = sizes[firstBasin] > sizes[secondBasin] ? secondBasin : firstBasin
    const larger = firstBasin + secondBasin - smaller
    const isNearPeak = altitude / Math.min(peakAltitudes[smaller], peakAltitudes[larger]) >= MERGE_ALTITUDE_RATIO
    if (
      sizes[smaller] < MERGE_THRESHOLD_CELLS ||
      peakAltitudes[smaller] < MERGE_PEAK_THRESHOLD_PIXELS ||
      isNearPeak ||
      isNearStart(cell)
    ) {
      sizes[larger] += sizes[smaller]
      return (this.parent[smaller] = larger)
    }
    this.contacts.push(firstBasin, secondBasin, cell)
    // Alternating between the two basins prevents the frontier from drifting to one side.
    const lowerId = Math.min(firstBasin, secondBasin)
    const higherId = Math.max(firstBasin, secondBasin)
    const pairKey = (higherId * (higherId - 1)) / 2 + lowerId
    const useLowerId = !this.#tieBreakByPair.get(pairKey)
    this.#tieBreakByPair.set(pairKey, useLowerId)
    return useLowerId ? lowerId : higherId
  }
}

/**
 * Partitions the walkable cells into areas by watershed segmentation of the altitude. `frontier` is sorted by
 * descending altitude.
 */
export function findAreas(
  topography: Topography,
  blockers: readonly Obstacle[],
): { areaId: Int16Array; areas: Area[]; frontier: FrontierCell[] } {
  const { width, walkable } = topography
  const blockedRectangles = blockers.map(({ tiles }) => expandRectangle(toCellRectangle(tiles), 0, topography))
  const open = blockers.length > 0 ? walkable.slice() : walkable
  for (const rectangle of blockedRectangles) fillRectangle(open, width, rectangle, 0)

  // `labels` is padded by one column and two rows, so every cell has four neighbors.
  const stride = width + 1
  const labels = new Int32Array(stride * (topography.height + 2))
  const basins = runWatershed(topography, open, labels)

  const areaIdByBasin = new Int16Array(basins.parent.length)
  const roots: number[] = []
  for (let basin = 1, smallZoneId = BLOCKED_CELL_ID; basin < areaIdByBasin.length; basin++) {
    if (basins.parent[basin] !== basin) continue
    areaIdByBasin[basin] =
      basins.sizes[basin] >= MIN_AREA_CELLS ? roots.push(basin) : Math.max(--smallZoneId, MIN_SMALL_ZONE_ID)
  }
  for (let basin = 1; basin < areaIdByBasin.length; basin++)
    areaIdByBasin[basin] = areaIdByBasin[findRoot(basins.parent, basin)]

  const areaId = new Int16Array(open.length)
  for (let y = 0; y < topography.height; y++)
    writeAreaIdRow(labels, (y + 1) * stride, areaIdByBasin, areaId, y * width, width)
  for (const cell of blockedRectangles.flatMap((rectangle) => listCellIndexes(rectangle, width)))
    if (walkable[cell]) areaId[cell] = BLOCKED_CELL_ID

  const levels = computeDominantLevels(topography, areaId, roots.length)
  const areas = roots.map((basin, index): Area => ({
    id: index + 1,
    top: [basins.peakCells[basin] % stride, Math.floor(basins.peakCells[basin] / stride) - 1],
    cells: basins.sizes[basin],
    highestAltitude: basins.peakAltitudes[basin],
    level: levels[index],
  }))

  const frontier: FrontierCell[] = []
  for (let index = 0, { contacts } = basins; index < contacts.length; index += 3) {
    const a = areaIdByBasin[contacts[index]]
    const b = areaIdByBasin[contacts[index + 1]]
    const cell = contacts[index + 2]
    if (a !== b)
      frontier.push({ x: cell % stride, y: Math.floor(cell / stride) - 1, a: Math.min(a, b), b: Math.max(a, b) })
  }
  return { areaId, areas, frontier }
}

function writeAreaIdRow(
  labels: Int32Array,
  labelOffset: number,
  areaIdByBasin: Int16Array,
  areaId: Int16Array,
  cellOffset: number,
  width: number,
): void {
  for (let x = 0; x < width; x++) areaId[cellOffset + x] = areaIdByBasin[labels[labelOffset + x]]
}

/**
 * Links the open cells of each altitude into a list, and returns the first cell of each, or 0. Until a cell is labeled,
 * its entry in `labels` is the bitwise complement of the next cell. Cells are indexes into `labels`.
 */
function linkCellsByAltitude(
  { width, height, altitude }: Topography,
  open: Uint8Array,
  labels: Int32Array,
): Int32Array {
  const firstCells = new Int32Array(Math.min(width, height) * 4 + 9)
  // Each list runs from the bottom right, as in JBWAPI. The order affects frontiers that cross regions of constant
  // altitude.
  for (let y = 0; y < height; y++) linkRow(altitude, open, y * width, width, labels, width + 1 + y, firstCells)
  return firstCells
}

function linkRow(
  altitude: Int16Array,
  open: Uint8Array,
  rowOffset: number,
  width: number,
  labels: Int32Array,
  labelOffset: number,
  firstCells: Int32Array,
): void {
  for (let cell = rowOffset; cell < rowOffset + width; cell++) {
    if (open[cell] === 0) continue
    labels[cell + labelOffset] = ~firstCells[altitude[cell]]
    firstCells[altitude[cell]] = cell + labelOffset
  }
}

function runWatershed(topography: Topography, open: Uint8Array, labels: Int32Array): WatershedBasins {
  const stride = topography.width + 1
  const firstCells = linkCellsByAltitude(topography, open, labels)
  const basins = new WatershedBasins()
  const { parent } = basins
  const startTiles = topography.map.starts.map(({ position }) => toTile(position))
  const isNearStartLocation = (cell: number) => {
    const x = (cell % stride) >> 2
    const y = (Math.floor(cell / stride) - 1) >> 2
    return startTiles.some((startTile) => (startTile[0] - x) ** 2 + (startTile[1] - y) ** 2 <= START_RADIUS_TILES ** 2)
  }

  /**
   * Returns the basin for a cell whose neighbors do not share one root label. With three or more adjacent basins, the
   * first is paired with the oldest of the others.
   */
  const resolveBasin = (cell: number, altitude: number) => {
    let firstBasin = 0
    let secondBasin = 0
    for (let side = 0; side < 4; side++) {
      const neighbor = cell + (side === 0 ? -stride : side === 1 ? -1 : side === 2 ? 1 : stride)
      if (labels[neighbor] <= 0) continue
      const basin = (labels[neighbor] = findRoot(parent, labels[neighbor]))
      if (!firstBasin) firstBasin = basin
      else if (basin !== firstBasin && (!secondBasin || basin < secondBasin)) secondBasin = basin
    }
    if (!firstBasin) return basins.createBasin(cell, altitude)
    return secondBasin
      ? basins.resolveContact(firstBasin, secondBasin, cell, altitude, isNearStartLocation)
      : firstBasin
  }

  for (let altitude = firstCells.length - 1; altitude > 0; altitude--)
    labelCells(labels, stride, firstCells[altitude], altitude, basins, resolveBasin)
  return basins
}

/** Labels the list of cells that starts at `firstCell`. Calls `resolveBasin` unless the neighbors share one root label. */
function labelCells(
  labels: Int32Array,
  stride: number,
  firstCell: number,
  altitude: number,
  { parent, sizes }: WatershedBasins,
  resolveBasin: (cell: number, altitude: number) => number,
): void {
  for (let cell = firstCell; cell !== 0;) {
    const nextCell = ~labels[cell]
    const up = labels[cell - stride]
    const left = labels[cell - 1]
    const right = labels[cell + 1]
    const down = labels[cell + stride]
    // The bitwise OR and AND of the positive labels are equal only if there is exactly one distinct label.
    const upMask = -up >> 31
    const leftMask = -left >> 31
    const rightMask = -right >> 31
    const downMask = -down >> 31
    const union = (up & upMask) | (left & leftMask) | (right & rightMask) | (down & downMask)
    const intersection = (up | ~upMask) & (left | ~leftMask) & (right | ~rightMask) & (down | ~downMask)
    const basin = union === intersection && parent[union] === union ? union : resolveBasin(cell, altitude)
    labels[cell] = basin
    sizes[basin]++
    cell = nextCell
  }
}

/** Returns the most frequent ground level of each area, sampling two cells per tile. */
function computeDominantLevels({ map, width, height }: Topography, areaId: Int16Array, areaCount: number): number[] {
  const stride = MAX_GROUND_LEVEL + 1
  const levelCounts = new Int32Array(areaCount * stride)
  for (let y = 1; y < height; y += 2)
    for (let cell = y * width + (y & 2); cell < (y + 1) * width; cell += 4)
      if (areaId[cell] > 0) levelCounts[(areaId[cell] - 1) * stride + map.level[cell]]++
  return Array.from({ length: areaCount }, (_, index) => {
    const areaLevelCounts = levelCounts.subarray(index * stride, (index + 1) * stride)
    return areaLevelCounts.indexOf(Math.max(...areaLevelCounts))
  })
}
