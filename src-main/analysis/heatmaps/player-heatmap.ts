import type { MapData } from '../model/map-data.ts'
import type { Match } from '../model/match.ts'
import { getDistance, TILE_SIZE, type Pixel, interpolatePoint } from '../grid/coordinates.ts'
import type { Field } from '../grid/field.ts'
import { getPlayer } from '../model/sides.ts'
import type { UnitTracks } from '../tracking/unit-tracks.ts'
import { getArmyMoves } from '../review/movement/army-moves.ts'
import { getFights } from '../review/fights/fights.ts'

/** Tile-resolution heatmaps of one player in one game. Plain data, so that it can be cached. */
export interface PlayerHeatmap {
  readonly start: Pixel | null
  /** The army supply that moved across each tile. */
  readonly army: Field
  /** The value (minerals plus gas) that both sides lost on each tile, in the player's fights. */
  readonly fights: Field
  readonly source: UnitTracks['source']
}

/** Kernel radii for a moving army and for a loss. */
const ARMY_KERNEL_RADIUS_PIXELS = 80
const LOSS_KERNEL_RADIUS_PIXELS = 128

export const createTileField = ({ width, height }: MapData): Field => ({
  width,
  height,
  cellSize: TILE_SIZE,
  values: new Float32Array(width * height),
})

/** Distributes `amount` over the tiles within `radius` pixels of a point, with an Epanechnikov kernel. */
function addKernel({ width, height, values }: Field, [x, y]: Pixel, radius: number, amount: number): void {
  const peak = (amount * 2 * TILE_SIZE ** 2) / (Math.PI * radius ** 2)
  for (
    let row = Math.max(0, Math.floor((y - radius) / TILE_SIZE));
    row < height && row * TILE_SIZE < y + radius;
    row++
  ) {
    for (
      let column = Math.max(0, Math.floor((x - radius) / TILE_SIZE));
      column < width && column * TILE_SIZE < x + radius;
      column++
    ) {
      const squaredDistance = ((column + 0.5) * TILE_SIZE - x) ** 2 + ((row + 0.5) * TILE_SIZE - y) ** 2
      values[row * width + column] += peak * Math.max(0, 1 - squaredDistance / radius ** 2)
    }
  }
}

/** Computes the army movement and fight heatmaps of the player in `slot`. */
export function computePlayerHeatmap(match: Match, slot: number): PlayerHeatmap {
  const army = createTileField(match.terrain.map)
  for (const { path, supply } of getArmyMoves(match, slot)) {
    for (let index = 1; index < path.length; index++) {
      const [from, to] = [path[index - 1], path[index]]
      const stepCount = Math.ceil(getDistance(from, to) / TILE_SIZE)
      for (let step = 0; step < stepCount; step++) {
        const point = interpolatePoint(from, to, (step + 0.5) / stepCount)
        addKernel(army, point, ARMY_KERNEL_RADIUS_PIXELS, (supply * getDistance(from, to)) / stepCount / TILE_SIZE)
      }
    }
  }
  const fights = createTileField(match.terrain.map)
  const isDuel = match.players.filter(({ observer }) => !observer).length === 2
  for (const { losses } of getFights(match)) {
    const isParticipant = isDuel || losses.some(({ owner }) => owner === slot)
    if (isParticipant)
      for (const { position, value } of losses) addKernel(fights, position, LOSS_KERNEL_RADIUS_PIXELS, value)
  }
  return { start: getPlayer(match, slot).start, army, fights, source: match.tracks.source }
}
