import { expect, test } from 'vitest'
import { readBroodWar } from '../../../../../src-main/analysis/games/broodwar/read.ts'
import { BROOD_WAR } from '../../../../../src-main/analysis/games/broodwar/rules.ts'
import { formatOpener } from '../../../../../src-main/analysis/model/opener.ts'
import { hasTrait } from '../../../../../src-main/analysis/model/unit-types.ts'
import { hasSharedData, listSharedFiles, readSharedFile } from '../../../../support/shared-data.ts'

/** Returns each owner's buildings in order of appearance in the first eight minutes of the engine's ground truth. */
function readStartedBuildings(file) {
  const lines = readSharedFile(`broodwar/truth-1v1/${file}`).toString().split('\n', 240).slice(1).filter(Boolean)
  const seenTags = new Set()
  const buildingsByOwner = []
  for (const { frame, units } of lines.map((line) => JSON.parse(line)))
    for (const [tag, owner, type] of units) {
      if (seenTags.has(tag) || !hasTrait(BROOD_WAR.units[type], 'building')) continue
      seenTags.add(tag)
      if (frame > 0) (buildingsByOwner[owner] ??= []).push(BROOD_WAR.units[type])
    }
  return buildingsByOwner
}

test.skipIf(!hasSharedData)('more than 90% of estimated openers match the ground truth', () => {
  const matches = listSharedFiles('broodwar/truth-1v1')
    .filter((_, index) => index % 4 === 0)
    .flatMap((file) => {
      const buildingsByOwner = readStartedBuildings(file)
      const { players } = readBroodWar(readSharedFile(`broodwar/replays/${file.split('.')[0]}.rep`)).info
      return players
        .filter(({ observer }) => !observer)
        .map(({ slot, opener }) => opener.buildings === formatOpener(buildingsByOwner[slot] ?? []))
    })
  expect(matches.filter(Boolean).length / matches.length).toBeGreaterThan(0.9)
})
