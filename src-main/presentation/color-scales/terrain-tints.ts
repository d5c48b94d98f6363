import { interpolateCividis, interpolateViridis, schemeTableau10 } from 'd3-scale-chromatic'
import { TILE_SIZE } from '../../analysis/grid/coordinates.ts'
import type { Terrain as FullTerrain } from '../../analysis/terrain/terrain.ts'
import { formatText } from '../messages/format-message.ts'
import type { LegendKind } from './legend.ts'
import { createColorRamp, type LabeledTint, type Tint } from './tint.ts'

type Terrain = Pick<FullTerrain, 'altitude' | 'areaId' | 'areas' | 'chokes' | 'height' | 'map' | 'width'>

const BLOCKED_COLOR = '#141922'

/** Creates a tint in which level n has the color of `categories[n]`. */
function createCategoricalTint(
  title: string,
  size: Pick<Tint, 'width' | 'height'>,
  levels: Uint8Array,
  categories: readonly LegendKind[],
): LabeledTint {
  const ramp = createColorRamp((level) => [categories[level]?.[0] ?? BLOCKED_COLOR, 0.82])
  return {
    tint: { width: size.width, height: size.height, levels, ramp, style: 'flat' },
    legend: { title, kinds: categories },
  }
}

function createAltitudeTint({ width, height, altitude }: Terrain): LabeledTint {
  const contourCount = Math.max(1, Math.ceil(altitude.reduce((a, b) => Math.max(a, b)) / TILE_SIZE))
  const maxAltitude = contourCount * TILE_SIZE
  const levels = Uint8Array.from(altitude, (value) => Math.ceil((255 * value) / maxAltitude))
  const ramp = createColorRamp((level) => (level ? [interpolateViridis(level / 255), 0.9] : [BLOCKED_COLOR, 0.6]))
  return {
    tint: { width, height, levels, ramp, style: 'contoured', contours: contourCount },
    legend: {
      title: formatText('label.altitude'),
      detail: formatText('legend.altitudeDetail', { tileSize: TILE_SIZE }),
      scale: { ramp, ticks: [0, 0.5, 1].map((fraction) => [fraction, String(fraction * maxAltitude)]) },
    },
  }
}

function createGroundLevelTint(terrain: Terrain): LabeledTint {
  const { walkable, level } = terrain.map
  const levelNames = [formatText('legend.low'), formatText('legend.middle'), formatText('legend.high')]
  return createCategoricalTint(
    formatText('label.groundLevel'),
    terrain,
    level.map((value, cell) => (walkable[cell] ? Math.min(value, 2) + 1 : 0)),
    [
      [BLOCKED_COLOR, formatText('label.unwalkable')],
      ...levelNames.map((name, index) => [interpolateCividis(0.2 + 0.38 * index), name] as const),
    ],
  )
}

function createWalkableTint(terrain: Terrain): LabeledTint {
  const levels = terrain.map.walkable.map((isWalkable, cell) => (isWalkable ? 2 : terrain.altitude[cell] > 0 ? 1 : 0))
  return createCategoricalTint(formatText('label.walkable'), terrain, levels, [
    [BLOCKED_COLOR, formatText('legend.sea')],
    ['#3f74b5', formatText('legend.lakeSmallObstacle')],
    ['#cfd8c4', formatText('label.walkable')],
  ])
}

function createBuildableTint(terrain: Terrain): LabeledTint {
  const { map, width } = terrain
  const cellsPerTile = width / map.width
  const getTileIndex = (cell: number): number =>
    Math.floor(cell / width / cellsPerTile) * map.width + Math.floor((cell % width) / cellsPerTile)
  const buildableTiles = map.buildable.slice()
  map.walkable.forEach((isWalkable, cell) => isWalkable || (buildableTiles[getTileIndex(cell)] = 0))
  return createCategoricalTint(
    formatText('label.buildable'),
    terrain,
    map.walkable.map((isWalkable, cell) => isWalkable + buildableTiles[getTileIndex(cell)]),
    [
      [BLOCKED_COLOR, formatText('label.unwalkable')],
      ['#b9772e', formatText('legend.walkableOnly')],
      ['#9fd0e6', formatText('label.buildable')],
    ],
  )
}

/**
 * Greedy graph coloring: areas joined by a choke get different colors while the palette lasts. Each area is also
 * labeled with its ID on the map.
 */
function createAreaTint({ width, height, areaId, areas, chokes }: Terrain): LabeledTint {
  const colorIndices: number[] = []
  for (const { id } of areas) {
    const neighborColors = chokes.flatMap((choke) =>
      choke.areas.includes(id) ? choke.areas.map((areaIndex) => colorIndices[areaIndex]) : [],
    )
    const candidateColors = schemeTableau10.map((_, offset) => ((id + offset) % schemeTableau10.length) + 1)
    colorIndices[id] = candidateColors.find((candidate) => !neighborColors.includes(candidate)) ?? candidateColors[0]
  }
  const ramp = createColorRamp((level) => [schemeTableau10[level - 1] ?? BLOCKED_COLOR, 0.7])
  return {
    tint: { width, height, levels: Uint8Array.from(areaId, (id) => colorIndices[id] ?? 0), ramp, style: 'flat' },
    legend: {
      title: formatText('label.areas'),
      detail: formatText('legend.areasDetail', {
        areaCount: areas.length,
        chokeCount: chokes.length,
      }),
    },
  }
}

export const TERRAIN_TINTS = {
  altitude: createAltitudeTint,
  level: createGroundLevelTint,
  walkable: createWalkableTint,
  buildable: createBuildableTint,
  areas: createAreaTint,
}
export type TerrainLayer = 'natural' | keyof typeof TERRAIN_TINTS

const UNBUILDABLE_RAMP = createColorRamp((level) => ['#0b0f18', level ? 0 : 0.42])

/** Shades the tiles whose entry in `buildableMask` is 0. */
export const createBuildabilityTint = (
  { width, height }: Pick<Tint, 'width' | 'height'>,
  buildableMask: Uint8Array,
): LabeledTint => ({
  tint: { width, height, levels: buildableMask, ramp: UNBUILDABLE_RAMP, style: 'flat' },
  legend: { title: formatText('label.tiles'), detail: formatText('legend.shadedGroundNotBuildable') },
})
