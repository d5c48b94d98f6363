import { expect, it } from 'vitest'
import { GameAnalysis } from '../../../../src-main/analysis/game-analysis.ts'
import { findTypeByName } from '../../../../src-main/analysis/games/starcraft2/rules.ts'
import { CastCollector } from '../../../../src-main/analysis/games/starcraft2/tracking/casts.ts'
import { createStarCraft2Match } from '../../../support/casts.ts'
import { hasSharedData } from '../../../support/shared-data.ts'
import { readSample } from './samples.ts'

/** Returns the ids of the spells that one command of a selected `casterName` casts. */
function listSpellIds(build, casterName, abilityId, target) {
  const { rules, tracks } = createStarCraft2Match([[0, casterName, [1000, 1000]]])
  const states = [{ frame: 0, type: findTypeByName(casterName), isCompleted: true }]
  const lifecycle = { tag: 1, states, owners: [{ frame: 0, slot: 0 }], deathFrame: Infinity }
  const collector = new CastCollector(build, new Map([[1, lifecycle]]))
  collector.addCommand({ frame: 10, action: 'ability', abilityId, selectedTags: [1], point: [1100, 1000], target })
  return collector.listCasts(rules, tracks).map(({ spell }) => spell.id)
}

// The ids are those of tournament replays of each build.
it.each([
  [76052, 'Viper', 381, 'blindingCloud'],
  [76052, 'Oracle', 419, 'revelation'],
  [76052, 'Nexus', 717, 'recall'],
  [80188, 'Nexus', 719, 'recall'],
  [80188, 'Infestor', 697, 'microbialShroud'],
  [94137, 'Nexus', 724, 'recall'],
  [97563, 'Nexus', 725, 'recall'],
])("reads build %i's %s ability %i as %s", (build, casterName, abilityId, expectedId) =>
  expect(listSpellIds(build, casterName, abilityId)).toEqual([expectedId]),
)

it.each([
  [80188, 718],
  [94137, 723],
])("does not read build %i's Chrono Boost, %i, as a recall", (build, abilityId) =>
  expect(listSpellIds(build, 'Nexus', abilityId, 1)).toEqual([]),
)

it.skipIf(!hasSharedData)('finds no recall in a game whose Nexuses only use Chrono Boost', () => {
  const { casts } = new GameAnalysis(readSample('replays/4.12.0.80188-EverDreamLE.SC2Replay')).reconstruction
  expect(casts.filter(({ spell }) => spell.id === 'recall')).toEqual([])
})
