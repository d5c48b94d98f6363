// Reads a map from the grids and neutral units that python-sc2 has at the start of a game, saved as JSON.
import { createRectangle, listCellIndexes } from '../../../grid/rectangles.ts'
import { createInputError } from '../../../input-error.ts'
import type { MapData } from '../../../model/map-data.ts'
import { getBuildingTile } from '../../../model/unit-types.ts'
import { LIMITS } from '../limits.ts'
import { STARCRAFT_2 } from '../rules.ts'
import { openCliffs } from './cliff-crossings.ts'
import { listNeutrals, listStarts } from './neutrals.ts'
import { BLOCKED, BUILDABLE, HALF_WALKABLE, SIGHT_BLOCKER, WALKABLE } from './pathing.ts'
import { buildGrids, findLowGroundLevel, flipIndex, toPlayableExtent } from './terrain-grids.ts'

/** A height byte is 127 + 8 z, and cliff levels are at even values of z. */
const HEIGHT_UNITS_PER_LEVEL = 16
const DEFAULT_NAME = 'StarCraft II map'

/** Grids are row-major from the bottom left, and positions are in cells. */
interface Grids {
  readonly name: string
  readonly width: number
  readonly height: number
  readonly playable: readonly [left: number, bottom: number, right: number, top: number]
  readonly pathable: readonly number[]
  readonly placeable: readonly number[]
  readonly terrainHeight: readonly number[]
  readonly startLocations: readonly (readonly [x: number, y: number])[]
  readonly neutrals: readonly (readonly [type: string, x: number, y: number])[]
}

const isIntegerInRange = (value: unknown, min: number, max: number): boolean =>
  Number.isInteger(value) && (value as number) >= min && (value as number) <= max
const isListOf = (value: unknown, isItem: (item: unknown) => boolean, length?: number): boolean =>
  Array.isArray(value) && (length ?? value.length) === value.length && value.every(isItem)
const isPoint = (value: unknown): boolean => isListOf(value, Number.isFinite, 2)
const isNeutral = (value: unknown): boolean =>
  Array.isArray(value) && typeof value[0] === 'string' && isPoint(value.slice(1))

/**
 * Returns null if `bytes` is not a grids file. Throws an `InputError` if it is an invalid one. Does not use zod, which
 * every command that reads a file would then load.
 */
export function readGrids(bytes: Uint8Array): Grids | null {
  if (!new TextDecoder().decode(bytes.subarray(0, 64)).trimStart().startsWith('{')) return null
  const text = new TextDecoder().decode(bytes)
  if (!text.includes('"pathable"')) return null
  let json: Record<string, unknown>
  try {
    json = JSON.parse(text)
  } catch (error) {
    throw createInputError('bot.invalidJson', { cause: (error as Error).message })
  }
  const cellCount = Number(json.width) * Number(json.height)
  const assertField = (name: keyof Grids, kind: string, isValid: boolean): void => {
    if (!isValid) throw createInputError('bot.invalidGridsField', { name, kind, cellCount, limit: LIMITS.mapCells })
  }
  for (const name of ['width', 'height'] as const)
    assertField(name, 'size', isIntegerInRange(json[name], 8, LIMITS.mapCells))
  for (const name of ['pathable', 'placeable', 'terrainHeight'] as const) {
    const values = (json[name] = typeof json[name] === 'string' ? Array.from(json[name], Number) : json[name])
    const maxValue = name === 'terrainHeight' ? 255 : 1
    assertField(
      name,
      maxValue > 1 ? 'bytes' : 'bits',
      isListOf(values, (value) => isIntegerInRange(value, 0, maxValue), cellCount),
    )
  }
  const isPlayableBox = ([left, bottom, right, top]: number[]): boolean =>
    left < right && right <= Number(json.width) && bottom < top && top <= Number(json.height)
  const playable = json.playable ?? [0, 0, json.width, json.height]
  const isCoordinate = (value: unknown): boolean => isIntegerInRange(value, 0, LIMITS.mapCells)
  assertField('playable', 'box', isListOf(playable, isCoordinate, 4) && isPlayableBox(playable as number[]))
  assertField('startLocations', 'points', isListOf(json.startLocations, isPoint))
  assertField('neutrals', 'neutrals', isListOf(json.neutrals, isNeutral))
  return { ...json, playable, name: typeof json.name === 'string' ? json.name : DEFAULT_NAME } as unknown as Grids
}

/** Returns the pathing classes that `computePathing` gives for a map file. */
function classifyCells(grids: Grids, neutrals: MapData['neutrals']): Uint8Array {
  const { width, height, pathable, placeable, terrainHeight } = grids
  const neighborOffsets = [-width, 0, width].flatMap((offset) => [offset - 1, offset, offset + 1])
  const isFlat = (cell: number): boolean =>
    neighborOffsets.every((offset) => terrainHeight[cell + offset] === terrainHeight[cell])
  // The engine's pathing grid also blocks the player's town hall and some neutrals, whose cells are still placeable.
  const cells = Uint8Array.from(pathable, (isPathable, cell) =>
    placeable[cell] ? BUILDABLE : !isPathable ? BLOCKED : isFlat(cell) ? SIGHT_BLOCKER : WALKABLE,
  )
  for (const { type, position } of neutrals) {
    const neutralType = STARCRAFT_2.units[type]
    const footprint = createRectangle(getBuildingTile(neutralType, position), neutralType.tiles)
    for (const tile of listCellIndexes(footprint, width)) {
      const cell = flipIndex(tile, width, height)
      const isOnCliff = neighborOffsets.some(
        (offset) => Math.abs(terrainHeight[cell + offset] - terrainHeight[cell]) > HEIGHT_UNITS_PER_LEVEL / 2,
      )
      if (cells[cell] === SIGHT_BLOCKER || (cells[cell] === BLOCKED && !isOnCliff)) cells[cell] = WALKABLE
    }
  }
  // A blocked cell in a corner of a ramp's stepped edge is split diagonally.
  const isRampCorner = (cell: number): boolean =>
    [1, -1].some((dx) => [width, -width].some((dy) => cells[cell + dx] === WALKABLE && cells[cell + dy] === WALKABLE))
  return cells.map((pathing, cell) => (pathing === BLOCKED && isRampCorner(cell) ? HALF_WALKABLE : pathing))
}

export function buildGridsMapData(grids: Grids, hash: string): MapData {
  const { name, width, height, terrainHeight } = grids
  const [left, bottom, right, top] = grids.playable
  const neutrals = listNeutrals(
    grids.neutrals.map(([type, x, y]) => ({ type, x, y })),
    width,
    height,
  )
  const cells = classifyCells(grids, neutrals)
  const getCliffLevel = (cell: number): number => Math.round((terrainHeight[cell] + 1) / HEIGHT_UNITS_PER_LEVEL)
  const lowGroundLevel = findLowGroundLevel(cells, getCliffLevel)
  const terrainGrids = buildGrids(cells, width, getCliffLevel, lowGroundLevel)
  // The grids do not show scenery, so every cliff counts as bare.
  const isBareCliff = (cell: number): boolean => cells[cell] <= HALF_WALKABLE && getCliffLevel(cell) >= lowGroundLevel
  const starts = grids.startLocations.map(([x, y]) => ({ x, y }))
  return {
    game: 'starcraft2',
    hash,
    name,
    tileset: '',
    width,
    height,
    ...terrainGrids,
    cliffWalkable: openCliffs({ cells, width, getCliffLevel, isBareCliff }, terrainGrids.walkable),
    playable: toPlayableExtent({ left, bottom, right, top }, height),
    starts: listStarts(starts, width, height),
    neutrals,
    warnings: [],
  }
}
