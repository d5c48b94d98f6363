import { TILE_SIZE, type Pixel } from '../grid/coordinates.ts'
import type { Field } from '../grid/field.ts'
import type { MapData } from '../model/map-data.ts'
import { createMessage, type Message } from '../model/message.ts'
import { type PlayerHeatmap, createTileField } from './player-heatmap.ts'
import {
  IDENTITY_SYMMETRY,
  findSymmetries,
  findSymmetryBetween,
  applyTransform,
  type AffineTransform,
} from './symmetry.ts'

/**
 * The mean of several games' heatmaps, each normalized to equal weight: a tile holds its mean fraction of a game's
 * movement or losses.
 */
export interface AggregateHeatmap extends PlayerHeatmap {
  /** The number of games included, and the number excluded because no map symmetry aligns their start with `start`. */
  readonly games: number
  readonly excludedGameCount: number
  /** Warnings shown to the user. */
  readonly notes: readonly Message[]
}

/** Below this `agreement`, the map is symmetric in layout but not tile for tile. */
const MIN_PRECISE_AGREEMENT = 0.6

/** Scales each field so that its values sum to `total`, and returns the element-wise sum. */
function sumNormalizedFields(fields: readonly Field[], total: number): Field {
  const sum = new Float32Array(fields[0].values.length)
  for (const { values } of fields) {
    let fieldTotal = 0
    for (let tile = 0; tile < sum.length; tile++) fieldTotal += values[tile]
    if (fieldTotal > 0) for (let tile = 0; tile < sum.length; tile++) sum[tile] += (values[tile] * total) / fieldTotal
  }
  return { ...fields[0], values: sum }
}

/**
 * Adds a field to `sum` by nearest-neighbor resampling. `transform` maps a point of `sum` to the corresponding point of
 * the field.
 */
function addTransformedField(sum: Field, { width, height, values }: Field, transform: AffineTransform): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const sourcePoint = applyTransform(transform, [(x + 0.5) * TILE_SIZE, (y + 0.5) * TILE_SIZE])
      const [sourceX, sourceY] = [Math.floor(sourcePoint[0] / TILE_SIZE), Math.floor(sourcePoint[1] / TILE_SIZE)]
      if (sourceX >= 0 && sourceY >= 0 && sourceX < width && sourceY < height)
        sum.values[y * width + x] += values[sourceY * width + sourceX]
    }
  }
}

/**
 * Aggregates games on one map, using map symmetries to align each game's start with `start`. If `start` is null, no
 * game is transformed.
 */
export function aggregateHeatmaps(
  map: MapData,
  games: readonly PlayerHeatmap[],
  start: Pixel | null,
): AggregateHeatmap {
  const symmetries = start ? findSymmetries(map) : []
  const alignedGames = games.flatMap((game) => {
    const symmetry = start ? game.start && findSymmetryBetween(map, symmetries, start, game.start) : IDENTITY_SYMMETRY
    return symmetry ? [{ game, symmetry }] : []
  })
  const [army, fights] = [createTileField(map), createTileField(map)]
  for (const [{ transform }, group] of Map.groupBy(alignedGames, ({ symmetry }) => symmetry)) {
    const sumFields = (name: 'army' | 'fights'): Field =>
      sumNormalizedFields(
        group.map(({ game }) => game[name]),
        1 / alignedGames.length,
      )
    addTransformedField(army, sumFields('army'), transform)
    addTransformedField(fights, sumFields('fights'), transform)
  }

  const excludedGameCount = games.length - alignedGames.length
  const notes: Message[] = []
  if (excludedGameCount > 0) {
    notes.push(
      createMessage(symmetries.length === 0 ? 'heatmap.asymmetricMap' : 'heatmap.unlikeStarts', {
        count: excludedGameCount,
      }),
    )
  }
  if (alignedGames.some(({ symmetry }) => symmetry.agreement < MIN_PRECISE_AGREEMENT))
    notes.push(createMessage('heatmap.roughSymmetry'))
  const source = alignedGames.every(({ game }) => game.source === 'exact') ? 'exact' : 'estimated'
  return { start, army, fights, source, games: alignedGames.length, excludedGameCount, notes }
}
