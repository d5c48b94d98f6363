import { expect, test } from 'vitest'
import { SERIES_NAMES } from '../../src-main/analysis/economy/economy.ts'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { formatMessage } from '../../src-main/presentation/messages/format-message.ts'
import { createObserverRow } from '../../src-main/presentation/observer-row.ts'
import { createUpgrade, getUnitType } from '../support/matches.ts'

const createUnitItem = (name, frame, endFrame) => ({
  kind: 'unit',
  id: getUnitType(name).id,
  level: 1,
  frame,
  endFrame,
})
const createUpgradeItem = (name, level, endFrame) => ({
  kind: 'upgrade',
  id: createUpgrade(0, name).upgrade,
  level,
  frame: 0,
  endFrame,
})

function createRow(production, frame) {
  const series = Object.fromEntries(SERIES_NAMES.map((name) => [name, { values: [0] }]))
  return createObserverRow(
    BROOD_WAR,
    { sampleFrames: Int32Array.of(0) },
    { series, supplyBlocks: [], production },
    frame,
  )
}

test('production in progress is grouped by type, with the progress of the first to finish', () => {
  const { production } = createRow(
    [
      createUpgradeItem('Terran_Infantry_Weapons', 2, 200),
      createUnitItem('Terran_SCV', 0, 100),
      createUnitItem('Terran_Marine', 25, 125),
      createUnitItem('Terran_Marine', 90, 190),
      createUnitItem('Terran_Marine', 125, 225),
    ],
    100,
  )
  expect(production.map(({ name, progress }) => [formatMessage(name), progress])).toEqual([
    ['2 Marines', 0.75],
    ['Terran Infantry Weapons 2', 0.5],
  ])
})

test('finished attack and armor levels are paired by class, and other research is listed', () => {
  const { levels, research } = createRow(
    [
      createUpgradeItem('Zerg_Carapace', 1, 10),
      createUpgradeItem('Zerg_Carapace', 2, 20),
      createUpgradeItem('Zerg_Melee_Attacks', 1, 30),
      createUpgradeItem('Metabolic_Boost', 1, 30),
      createUpgradeItem('Zerg_Flyer_Attacks', 1, 40),
      createUpgradeItem('Zerg_Flyer_Carapace', 1, 101),
    ],
    100,
  )
  expect(levels.map(({ icon, attack, armor }) => `${icon.label} ${attack}/${armor}`)).toEqual([
    'Zergling 1/2',
    'Mutalisk 1/0',
  ])
  expect(research.map((name) => formatMessage(name))).toEqual(['Metabolic Boost'])
})
