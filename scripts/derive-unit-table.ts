// Generates resources/broodwar/units.json from BWAPI's unit data.
// usage: npm run derive:units -- UNIT_FACTS.json
import { readFileSync, writeFileSync } from 'node:fs'
import type { GameRules, Research } from '../src-main/analysis/model/rules.ts'
import type { SourceData } from './unit-table/source-data.ts'
import { deriveUnitTypes } from './unit-table/unit-types.ts'
import { deriveUpgradeEffects } from './unit-table/upgrade-effects.ts'

const facts = JSON.parse(readFileSync(process.argv[2], 'utf8')) as SourceData
const units = deriveUnitTypes(facts.units)
const effects = deriveUpgradeEffects(units)
const findUnitTypeId = (name: string): number | null => units.find((type) => type.name === name)?.id ?? null

const upgrades = facts.upgrades.map(({ id, name, at: researchBuildingName, levels }): Research => ({
  id,
  name,
  at: findUnitTypeId(researchBuildingName),
  levels,
  effects: effects[name] ?? [],
}))
const techs = facts.techs.map(({ id, name, at: researchBuildingName, ...cost }): Research => ({
  id,
  name,
  at: findUnitTypeId(researchBuildingName),
  levels: [cost],
  effects: [],
}))
const rules: Omit<GameRules, 'combat'> = { game: 'broodwar', framesPerSecond: 1000 / 42, units, upgrades, techs }

// One row per line keeps diffs readable.
const text = JSON.stringify(rules).replaceAll('{"id"', '\n{"id"')
writeFileSync(new URL('../resources/broodwar/units.json', import.meta.url), `${text}\n`)
