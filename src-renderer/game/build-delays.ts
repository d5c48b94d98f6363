import type { BuildOrderItem } from '../../src-preload/contract/index.ts'

/**
 * Returns each item's delay in frames against `benchmark`, matching the nth occurrences of the same kind and ID. An
 * item without a match yields undefined.
 */
export function computeBuildDelays(
  build: readonly BuildOrderItem[],
  benchmark: readonly BuildOrderItem[],
): (number | undefined)[] {
  const benchmarkItemsByType = Map.groupBy(benchmark, ({ kind, id }) => `${kind} ${id}`)
  return build.map(({ kind, id, frame }) => {
    const benchmarkFrame = benchmarkItemsByType.get(`${kind} ${id}`)?.shift()?.frame
    return benchmarkFrame === undefined ? undefined : frame - benchmarkFrame
  })
}
