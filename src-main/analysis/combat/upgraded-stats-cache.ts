import { memoizeByObject } from '../memoize-by-object.ts'
import type { Match } from '../model/match.ts'
import type { GameRules, UnitType } from '../model/rules.ts'
import { applyUpgrades, type UpgradeLevels } from '../model/upgrades.ts'
import type { Frame } from '../grid/coordinates.ts'
import { getUpgradeLevels, type FinishedUpgrade } from '../tracking/unit-tracks.ts'

/**
 * Returns the stats of unit type `type` with the upgrades of the player in `slot`, or the base stats if `slot` is null.
 */
export type UpgradedStatsLookup = (slot: number | null, type: number) => UnitType

/** Caches upgraded unit stats for each interval between two consecutive upgrade completions. */
export class UpgradedStatsCache {
  readonly #match: Match
  readonly #lookupByUpgradeIndex = new Map<number, UpgradedStatsLookup>()

  constructor(match: Match) {
    this.#match = match
  }

  getLookup(frame: Frame): UpgradedStatsLookup {
    const { rules, tracks } = this.#match
    const upgradeIndex = tracks.upgrades.findLastIndex((upgrade) => upgrade.frame <= frame)
    return this.#lookupByUpgradeIndex.getOrInsertComputed(upgradeIndex, () =>
      createStatsLookup(rules, tracks.upgrades.slice(0, upgradeIndex + 1)),
    )
  }
}

/** For each unit type, the ids of the upgrades that affect it, and its stats by the levels of those. */
const getStatsVariants = memoizeByObject(({ units, upgrades }: GameRules) => {
  const variants = units.map(() => ({ upgradeIds: [] as number[], statsByLevels: new Map<string, UnitType>() }))
  for (const { id, effects } of upgrades)
    for (const type of new Set(effects.flatMap(({ types }) => types))) variants[type].upgradeIds.push(id)
  return variants
})

/** Returns a memoizing lookup that applies all of `upgrades`. Of two levels of one upgrade, the later entry counts. */
export function createStatsLookup(rules: GameRules, upgrades: readonly FinishedUpgrade[]): UpgradedStatsLookup {
  const statsBySlot: UnitType[][] = []
  const levelsBySlot: UpgradeLevels[] = []
  const findStats = (slot: number, type: number): UnitType => {
    const levels = (levelsBySlot[slot] ??= getUpgradeLevels({ upgrades }, slot, Infinity))
    const { upgradeIds, statsByLevels } = getStatsVariants(rules)[type]
    const key = upgradeIds.map((id) => levels.get(id) ?? 0).join()
    return statsByLevels.getOrInsertComputed(key, () => applyUpgrades(rules, rules.units[type], levels))
  }
  return (slot, type) =>
    slot === null
      ? rules.units[type]
      : ((statsBySlot[slot] ??= new Array(rules.units.length))[type] ??= findStats(slot, type))
}
