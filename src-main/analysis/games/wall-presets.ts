import type { GameRules } from '../model/rules.ts'
import { findUnitType } from '../model/unit-types.ts'
import type { RaceWallRules } from '../walls/wall-rules.ts'

/** `countsByPreset` holds, for the name of each preset, the number of buildings by type name. */
export const createWallPresets = (
  rules: GameRules,
  countsByPreset: Record<string, Record<string, number>>,
): RaceWallRules['presets'] =>
  Object.entries(countsByPreset).map(([name, counts]) => ({
    name,
    set: Object.entries(counts).flatMap(([typeName, count]) =>
      Array<number>(count).fill(findUnitType(rules, typeName).id),
    ),
  }))
