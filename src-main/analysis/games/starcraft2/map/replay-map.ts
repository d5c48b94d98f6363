// Map data derived from a replay. A replay does not embed its map: it records only the map's name, size and initial
// units.
import type { MapData } from '../../../model/map-data.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { TILE_SIZE, type Pixel } from '../../../grid/coordinates.ts'
import type { Replay } from '../replay/replay.ts'
import { findTypeByName } from '../rules.ts'
import { createMessage } from '../../../model/message.ts'
import { listNeutrals, listStarts } from './neutrals.ts'
import type { PlacedObject } from './objects.ts'
import { BUILDABLE } from './pathing.ts'
import { buildGrids } from './terrain-grids.ts'

/** The typical distance from the outermost resources to the edge of the playable area. */
const BORDER_MARGIN_CELLS = 6

export function listInitialUnits({ tracker }: Replay): (PlacedObject & { readonly player: number })[] {
  return tracker.flatMap((event) => (event.kind === 'born' && event.loop === 0 ? [{ ...event, type: event.name }] : []))
}

export function isTownHall({ type }: PlacedObject): boolean {
  const unitType = findTypeByName(type)
  return unitType !== undefined && hasTrait(unitType, 'townHall')
}

/** Estimates the playable area, which a replay does not record, as the bounding box of `objects` plus a margin. */
function estimatePlayableArea(objects: readonly { position: Pixel }[], mapSize: Pixel): MapData['playable'] {
  if (objects.length === 0) return undefined
  const getAxisRange = (axis: number): number[] => {
    const coordinates = objects.map(({ position }) => position[axis])
    return [
      Math.max(0, Math.min(...coordinates) - BORDER_MARGIN_CELLS * TILE_SIZE),
      Math.min(mapSize[axis], Math.max(...coordinates) + BORDER_MARGIN_CELLS * TILE_SIZE),
    ]
  }
  const [[left, right], [top, bottom]] = [getAxisRange(0), getAxisRange(1)]
  return [
    [left, top],
    [right, bottom],
  ]
}

/** Creates a flat map with the resources, rocks and start locations of `replay`. */
export function createPlaceholderMap(replay: Replay, hash: string): MapData {
  const { width, height, mapName } = replay
  const cells = new Uint8Array(width * height)
  for (let y = 1; y < height - 1; y++) cells.fill(BUILDABLE, y * width + 1, (y + 1) * width - 1)
  const units = listInitialUnits(replay)
  const starts = listStarts(units.filter(isTownHall), width, height)
  const neutrals = listNeutrals(units, width, height)
  return {
    game: 'starcraft2',
    hash,
    name: mapName,
    tileset: 'unknown',
    width,
    height,
    ...buildGrids(cells, width, () => 0, 0),
    isPlaceholder: true,
    playable: estimatePlayableArea([...starts, ...neutrals], [width * TILE_SIZE, height * TILE_SIZE]),
    starts,
    neutrals,
    warnings: [createMessage('warning.missingMap', { mapName })],
  }
}
