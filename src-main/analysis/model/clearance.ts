import type { GameRules } from './rules.ts'

/**
 * Returns margins in tiles. The area around a resource in which no town hall may stand is the union of the resource's
 * footprint expanded by each margin. Several margins form a rectangle with chamfered corners.
 */
export function getClearanceMargins(
  { mineralLines }: GameRules,
  kind: 'mineral' | 'geyser',
  clearanceTiles: number,
): (readonly [x: number, y: number])[] {
  const cornerCutTiles = mineralLines?.cutCorners[kind] ?? 0
  return Array.from({ length: cornerCutTiles + 1 }, (_, step) => [
    clearanceTiles - step,
    clearanceTiles - cornerCutTiles + step,
  ])
}
