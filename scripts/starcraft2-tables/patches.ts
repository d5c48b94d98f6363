import { isDeepStrictEqual } from 'node:util'
import type { PatchChanges, PatchFacts } from '../../src-main/analysis/games/starcraft2/rules.ts'

/** Replaces each null with the entry at its index in the nearest newer list, or else the nearest older one. */
export function fillMissingEntries<T>(listsNewestFirst: readonly (T | null)[][]): T[][] {
  return listsNewestFirst.map((list, listIndex) => {
    const candidates = [...listsNewestFirst.slice(0, listIndex + 1).reverse(), ...listsNewestFirst]
    return list.map((_, index) => {
      const entry = candidates.find((candidate) => candidate[index])?.[index]
      if (!entry) throw new Error(`No patch has the entry with id ${index}`)
      return entry
    })
  })
}

/** Returns the fields of each row of `rows` that differ from the row with the same id in `baseRows`. */
function listChangedFields<T extends { id: number }>(
  rows: readonly T[],
  baseRows: readonly T[],
): (Partial<T> & { id: number })[] {
  return rows.flatMap((row) => {
    const changes = Object.entries(row).filter(
      ([field, value]) => !isDeepStrictEqual(value, baseRows[row.id][field as keyof T]),
    )
    return changes.length > 0 ? { id: row.id, ...(Object.fromEntries(changes) as Partial<T>) } : []
  })
}

/** Encodes each patch as its differences from the next newer one. The first has none. */
export function encodePatches(patchesNewestFirst: readonly PatchFacts[]): PatchChanges[] {
  return patchesNewestFirst.map(({ units, upgrades, splash, ...rest }, index) => {
    const newer = patchesNewestFirst[Math.max(0, index - 1)]
    return {
      ...rest,
      units: listChangedFields(units, newer.units),
      upgrades: listChangedFields(upgrades, newer.upgrades),
      splash: Object.fromEntries(
        Object.entries(splash).filter(([name, entry]) => !isDeepStrictEqual(entry, newer.splash[name])),
      ),
    }
  })
}
