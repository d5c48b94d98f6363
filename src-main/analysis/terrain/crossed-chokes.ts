import type { WalkCell } from '../grid/coordinates.ts'
import { getSquaredDistance } from '../grid/distances.ts'
import type { Choke, Terrain } from './terrain.ts'

/**
 * Returns the chokes that the path `cells` crosses, in order. A crossing that is reversed within `returnToleranceCells`
 * is discarded. `isCrossable` excludes chokes that the path cannot have used.
 */
export function findCrossedChokes(
  { width, areaId, chokes }: Terrain,
  cells: readonly WalkCell[],
  returnToleranceCells: number,
  isCrossable: (choke: Choke) => boolean = () => true,
): Choke[] {
  const crossings: { choke: Choke; step: number }[] = []
  let currentArea = 0
  cells.forEach((cell, step) => {
    const area = areaId[cell[1] * width + cell[0]]
    if (area <= 0 || area === currentArea) return
    const getSquaredChokeDistance = ({ center, ends }: Choke) =>
      Math.min(...[center, ...ends].map((point) => getSquaredDistance(point, cell)))
    const choke = chokes
      .filter((choke) => choke.areas.includes(area) && choke.areas.includes(currentArea) && isCrossable(choke))
      .sort((a, b) => getSquaredChokeDistance(a) - getSquaredChokeDistance(b))
      .at(0)
    currentArea = area
    if (!choke) return
    const lastCrossing = crossings.at(-1)
    if (lastCrossing?.choke === choke && step - lastCrossing.step <= returnToleranceCells) crossings.pop()
    else crossings.push({ choke, step })
  })
  return crossings.map(({ choke }) => choke)
}
