// A conservative filter for sightings. It reads the tracks' keys once, so that most samples need no snapshot.
import { getDistance, TILE_SIZE, type Box, type Pixel } from '../../../grid/coordinates.ts'
import { memoizeByObject } from '../../../memoize-by-object.ts'
import type { Match } from '../../../model/match.ts'
import { SAMPLE_INTERVAL_SECONDS, secondsToFrames } from '../../samples.ts'

const CELL_SHIFT = 7
/** The longest sight of a unit, with a building's size and the rounding to tiles. */
const MAX_SIGHT_PIXELS = 16 * TILE_SIZE

const getWatchtowerPositions = memoizeByObject(({ rules, terrain }: Match) =>
  terrain.map.neutrals
    .filter(({ type }) => rules.units[type].name === rules.combat.vision.watchtower?.typeName)
    .map(({ position }) => position),
)

/** Returns the positions of the watchtowers that are within their sight, plus `margin`, of one of `points`. */
export function listWatchtowers(match: Match, points: readonly Pixel[], margin: number): Pixel[] {
  const radius = (match.rules.combat.vision.watchtower?.sight ?? 0) + margin
  return getWatchtowerPositions(match).filter((tower) => points.some((point) => getDistance(point, tower) <= radius))
}

/** Returns the bounds of the positions of `unit` over its whole life, and of each watchtower that may overlook it. */
function listContactBoxes(match: Match, unit: number): Box[] {
  const { firstKey, keyX, keyY } = match.tracks
  const [x, y] = [keyX, keyY].map((axis) => axis.subarray(firstKey[unit], firstKey[unit + 1]))
  const [left, top, right, bottom] = [Math.min(...x), Math.min(...y), Math.max(...x), Math.max(...y)]
  const towers = listWatchtowers(match, [[left, top]], right - left + bottom - top + 6 * TILE_SIZE)
  return [
    { left, top, right, bottom },
    ...towers.map(([towerX, towerY]) => ({ left: towerX, top: towerY, right: towerX, bottom: towerY })),
  ]
}

/** Returns the bit that stands for the group at `index`. Groups may share one, which only makes the filter weaker. */
export const getGroupBit = (index: number): number => 1 << (index % 30)

/**
 * Returns, for each sample, the bits of the `targetGroups` (lists of units) that a unit of `sourceSlots` may be in
 * sight of, from that sample until the next.
 */
export function findContactSamples(
  match: Match,
  sourceSlots: ReadonlySet<number>,
  targetGroups: readonly (readonly number[])[],
): Int32Array {
  const { tracks, terrain } = match
  const { owner, firstKey, keyFrame, keyX, keyY, death } = tracks
  const width = ((terrain.map.width * TILE_SIZE + 2 * MAX_SIGHT_PIXELS) >> CELL_SHIFT) + 1
  const cells = new Int32Array(width * (((terrain.map.height * TILE_SIZE + 2 * MAX_SIGHT_PIXELS) >> CELL_SHIFT) + 1))
  for (const [index, units] of targetGroups.entries())
    for (const { left, top, right, bottom } of units.flatMap((unit) => listContactBoxes(match, unit)))
      for (
        let row = Math.max(0, top - MAX_SIGHT_PIXELS) >> CELL_SHIFT;
        row <= (bottom + MAX_SIGHT_PIXELS) >> CELL_SHIFT;
        row++
      )
        for (
          let column = Math.max(0, left - MAX_SIGHT_PIXELS) >> CELL_SHIFT;
          column <= (right + MAX_SIGHT_PIXELS) >> CELL_SHIFT;
          column++
        )
          cells[row * width + column] |= getGroupBit(index)

  const stepFrames = secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)
  const samples = new Int32Array(Math.floor(tracks.frames / stepFrames) + 1)
  function markSegment(key: number, nextKey: number, endFrame: number): void {
    let bits = 0
    const lastRow = Math.max(keyY[key], keyY[nextKey]) >> CELL_SHIFT
    const lastColumn = Math.max(keyX[key], keyX[nextKey]) >> CELL_SHIFT
    for (let row = Math.min(keyY[key], keyY[nextKey]) >> CELL_SHIFT; row <= lastRow; row++)
      for (let column = Math.min(keyX[key], keyX[nextKey]) >> CELL_SHIFT; column <= lastColumn; column++)
        bits |= cells[row * width + column]
    if (bits === 0) return
    const lastSample = Math.min(samples.length - 1, endFrame / stepFrames)
    for (let sample = Math.floor(keyFrame[key] / stepFrames); sample <= lastSample; sample++) samples[sample] |= bits
  }
  for (let unit = 0; unit < tracks.count; unit++) {
    if (!sourceSlots.has(owner[unit])) continue
    const lastKey = firstKey[unit + 1] - 1
    for (let key = firstKey[unit]; key < lastKey; key++) markSegment(key, key + 1, keyFrame[key + 1])
    markSegment(lastKey, lastKey, death[unit])
  }
  return samples
}
