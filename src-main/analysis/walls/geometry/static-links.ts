import { LRUCache } from 'lru-cache'
import { memoizeByObject } from '../../memoize-by-object.ts'
import type { Size } from './boxes.ts'
import { isTight, type ObstacleLink } from './links.ts'
import type { ObstacleGraph } from './obstacle-graph.ts'
import { ParityUnionFind } from './parity-union-find.ts'

const MAX_CACHED_NEUTRAL_SETS = 8

/** The links among the terrain and the remaining neutrals. Layouts share it, so each unit size is processed once. */
export class StaticLinks {
  readonly #obstacleGraph: ObstacleGraph
  readonly #links: readonly ObstacleLink[]
  readonly #unionFindBySize = new Map<number, ParityUnionFind>()

  constructor(obstacleGraph: ObstacleGraph, removedNodes: readonly number[]) {
    const removed = new Set(removedNodes)
    this.#obstacleGraph = obstacleGraph
    this.#links = obstacleGraph.links.filter(({ nodeA, nodeB }) => !removed.has(nodeA) && !removed.has(nodeB))
  }

  /** Returns the union-find of the links that are tight for `size`. It is shared, so callers must add no link. */
  getUnionFind(size: Size): ParityUnionFind {
    const key = size[0] * 0x1000 + size[1]
    const cached = this.#unionFindBySize.get(key)
    if (cached) return cached
    const unionFind = new ParityUnionFind(this.#obstacleGraph.nodeCount)
    unionFind.separatedMask = this.#obstacleGraph.separatedMask
    for (const link of this.#links)
      if (isTight(link, size)) unionFind.unionNodes(link.nodeA, link.nodeB, link.crossingMask)
    this.#unionFindBySize.set(key, unionFind)
    return unionFind
  }
}

const getCache = memoizeByObject(
  (obstacleGraph: ObstacleGraph) =>
    new LRUCache<string, StaticLinks, readonly number[]>({
      max: MAX_CACHED_NEUTRAL_SETS,
      memoMethod: (_key, _staleValue, { context }) => new StaticLinks(obstacleGraph, context),
    }),
)

export const getStaticLinks = (obstacleGraph: ObstacleGraph, removedNodes: readonly number[]): StaticLinks =>
  getCache(obstacleGraph).memo(removedNodes.join(), { context: removedNodes })
