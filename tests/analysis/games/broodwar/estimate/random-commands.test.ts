import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { SAMPLE_FILE } from '../../../../../scripts/sample-game/sample-game.ts'
import { estimateGame } from '../../../../../src-main/analysis/games/broodwar/estimate/estimate-game.ts'
import { ORDER } from '../../../../../src-main/analysis/games/broodwar/estimate/ids.ts'
import { readBroodWar } from '../../../../../src-main/analysis/games/broodwar/read.ts'
import { BROOD_WAR } from '../../../../../src-main/analysis/games/broodwar/rules.ts'
import { hasTrait } from '../../../../../src-main/analysis/model/unit-types.ts'
import { analyzeTerrain } from '../../../../../src-main/analysis/terrain/analyze-terrain.ts'
import { GameAnalysis } from '../../../../../src-main/analysis/game-analysis.ts'
import { createSeededRandom } from '../../../../support/random.ts'
import { ScriptedGame } from '../../../../support/scripted-game.ts'
import { findInvariantViolations } from '../../../../support/track-invariants.ts'

const PLAYABLE_TYPE_IDS = BROOD_WAR.units.filter((type) => hasTrait(type, 'playable')).map(({ id }) => id)
// prettier-ignore
const PARAMETERLESS_COMMAND_KINDS = ['stop', 'holdPosition', 'unloadAll', 'siege', 'unsiege', 'burrow', 'unburrow', 'cloak', 'decloak', 'stim', 'mergeArchon', 'mergeDarkArchon', 'cancelBuild', 'cancelMorph', 'cancelUpgrade']

/** Returns a replay of well-formed but meaningless commands, as a faulty bot or a desynchronized game would produce. */
function createRandomReplay(seed) {
  const random = createSeededRandom(seed)
  const getRandomInteger = (limit) => Math.floor(random() * limit)
  const pickRandom = (list) => list[getRandomInteger(list.length)]
  const injectOutlier = (outlierLimit, normalValue) => (random() < 0.05 ? getRandomInteger(outlierLimit) : normalValue)
  const game = new ScriptedGame([0, 1].map(() => pickRandom(['Terran', 'Protoss', 'Zerg'])))
  const tags = game.players.map((startingTags) => [...Object.values(startingTags).flat(), ...game.allocateTags(20)])
  const getRandomTag = (slot) => injectOutlier(65_536, pickRandom(tags[slot]))
  const getRandomPosition = () =>
    [0, 1].map(() => injectOutlier(65_536, pickRandom([0, 2047, getRandomInteger(2048), getRandomInteger(2048)])))
  const createRandomClick = () => ({
    position: getRandomPosition(),
    target: random() < 0.4 ? getRandomTag(getRandomInteger(2)) : 0,
    queued: random() < 0.2,
  })
  const getRandomTypeId = () => injectOutlier(300, pickRandom(PLAYABLE_TYPE_IDS))
  const commandFactories = [
    () => ({ kind: 'rightClick', ...createRandomClick() }),
    () => ({ kind: 'targetedOrder', order: pickRandom(Object.values(ORDER)), ...createRandomClick() }),
    () => ({
      kind: pickRandom(['build', 'build', 'land']),
      order: pickRandom([25, 30, 36, 46]),
      type: getRandomTypeId(),
      tile: [injectOutlier(999, getRandomInteger(64)), getRandomInteger(64)],
    }),
    () => ({ kind: pickRandom(['train', 'train', 'unitMorph', 'buildingMorph']), type: getRandomTypeId() }),
    () => ({ kind: pickRandom(['tech', 'upgrade']), id: getRandomInteger(70) }),
    () =>
      pickRandom([
        { kind: 'liftOff', position: getRandomPosition() },
        { kind: 'unload', tag: getRandomTag(getRandomInteger(2)) },
      ]),
    () => ({ kind: 'hotkey', action: pickRandom(['assign', 'select', 'add']), group: getRandomInteger(3) }),
    () => ({ kind: pickRandom(['select', 'selectAdd', 'selectRemove']), tags: [] }),
    () => ({ kind: pickRandom(PARAMETERLESS_COMMAND_KINDS) }),
  ]
  for (let frame = 0; frame < 6000; frame += getRandomInteger(24)) {
    const slot = getRandomInteger(2)
    game.issueCommands(
      frame,
      slot,
      Array.from({ length: pickRandom([1, 1, 1, 2, 6]) }, () => getRandomTag(slot)),
    )
    for (let remainingCount = getRandomInteger(4); remainingCount > 0; remainingCount--)
      game.commands.push({ frame, slot, ...pickRandom(commandFactories)() })
  }
  return game.toReplayBytes(pickRandom([5000, 6000, 8000]))
}

test('random commands produce tracks that violate no invariant', () => {
  for (let seed = 0; seed < 25; seed++) {
    const { reconstruction, terrain } = new GameAnalysis(createRandomReplay(seed))
    expect(reconstruction.tracks.count, `seed ${seed}`).toBeGreaterThan(10)
    expect(findInvariantViolations(reconstruction.tracks, terrain.map), `seed ${seed}`).toEqual([])
  }
})

test('estimateGame returns the same result on a fresh terrain and on one used by an earlier estimate', () => {
  const { replay, info, map } = readBroodWar(readFileSync(SAMPLE_FILE))
  const runEstimate = (terrain, players = info.players) => estimateGame(replay, players, terrain)
  const expected = runEstimate(analyzeTerrain(map, BROOD_WAR))
  const reusedTerrain = analyzeTerrain(map, BROOD_WAR)
  runEstimate(reusedTerrain, info.players.slice(1))
  expect(runEstimate(reusedTerrain)).toEqual(expected)
})
