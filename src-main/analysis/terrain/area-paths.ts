import type { Terrain } from './terrain.ts'

/** Bounds the search, because the number of simple paths grows exponentially with the number of areas. */
const MAX_VISITED_PATHS = 20_000

/**
 * Lists up to `maxCount` sequences of distinct, adjacent areas from `from` to `to`, those with the fewest areas first.
 * `isOpen` tells whether a choke can be passed.
 */
export function findAreaPaths(
  { chokes }: Terrain,
  { from, to, excluded, maxCount }: { from: number; to: number; excluded: readonly number[]; maxCount: number },
  isOpen: (choke: Terrain['chokes'][number]) => boolean,
): number[][] {
  const neighborsByArea: Set<number>[] = []
  for (const { areas } of chokes.filter(isOpen))
    for (const side of [0, 1]) (neighborsByArea[areas[side]] ??= new Set()).add(areas[1 - side])
  const queue = [[from]]
  const paths: number[][] = []
  for (let index = 0; index < Math.min(queue.length, MAX_VISITED_PATHS) && paths.length < maxCount; index++) {
    const path = queue[index]
    const area = path[path.length - 1]
    if (area === to) paths.push(path)
    else
      for (const neighbor of neighborsByArea[area] ?? [])
        if (!path.includes(neighbor) && !excluded.includes(neighbor)) queue.push([...path, neighbor])
  }
  return paths
}
