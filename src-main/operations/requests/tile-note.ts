import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import { TILE_SIZE, type Pixel } from '../../analysis/grid/coordinates.ts'
import { createMessage, type Message } from '../../analysis/model/message.ts'
import type { Route, RouteQuery } from '../../analysis/routes/route.ts'

/**
 * Returns a note if both ends of the typed `query` are also valid tiles, which as pixels lie in the map's top left
 * corner. Units can stand there, so the query is not refused.
 */
export function createTileNote({ rules, info: { map } }: GameAnalysis, { from, to }: RouteQuery): Message | null {
  if (rules.countsInTiles || [from, to].some(([x, y]) => x >= map.width || y >= map.height)) return null
  const formatCenter = (tile: Pixel): string => tile.map((value) => (Math.floor(value) + 0.5) * TILE_SIZE).join()
  const [fromPixel, toPixel] = [from, to].map(formatCenter)
  return createMessage('query.tilesAsPixels', { from: from.join(), to: to.join(), fromPixel, toPixel })
}

/** Returns `route` with the note of `createTileNote` first, if there is one. */
export function addTileNote(analysis: GameAnalysis, query: RouteQuery, route: Route): Route {
  const note = createTileNote(analysis, query)
  return note ? { ...route, notes: [note, ...route.notes] } : route
}
