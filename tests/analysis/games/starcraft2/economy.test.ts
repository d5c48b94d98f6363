import { describe, expect, test } from 'vitest'
import { writeReplay } from '../../../../scripts/starcraft2-writer/write-replay.ts'
import { findSampleIndex } from '../../../../src-main/analysis/economy/economy.ts'
import { GameAnalysis } from '../../../../src-main/analysis/game-analysis.ts'
import { readStarCraft2 } from '../../../../src-main/analysis/games/starcraft2/read.ts'
import { hasTrait, isArmy } from '../../../../src-main/analysis/model/unit-types.ts'
import { createSnapshot } from '../../../../src-main/analysis/tracking/snapshot.ts'
import { COMPLETED } from '../../../../src-main/analysis/tracking/unit-tracks.ts'
import { hasSharedData, readSharedFile } from '../../../support/shared-data.ts'

const createBirth = (loop, index, name, x = 20) => ({
  loop,
  kind: 'born',
  tag: (index << 18) + 1,
  name,
  player: 1,
  x,
  y: 20,
  creator: 0,
})
const readFirstPlayer = (tracker) =>
  new GameAnalysis(writeReplay({ loops: 3000, tracker: [{ loop: 1, kind: 'stats', player: 1 }, ...tracker] }))
    .reconstruction.economy.players[0]

test("larvae born together are an inject, and a hatchery's own are not", () => {
  const larvae = [700, 940, 1180, 1500, 1504, 1508].map((loop, index) => createBirth(loop, 2 + index, 'Larva', 21))
  expect(readFirstPlayer([createBirth(0, 1, 'Hatchery'), ...larvae]).macroAbilities).toMatchObject([
    { kind: 'inject', frame: 860, endFrame: 1500, building: 0 },
  ])
})

test('a town hall is busy for the build time before each of its workers appears', () => {
  const { idleIntervals } = readFirstPlayer([
    createBirth(0, 1, 'CommandCenter'),
    createBirth(272, 2, 'SCV', 22),
    createBirth(1272, 3, 'SCV', 22),
  ])
  expect(idleIntervals[0]).toMatchObject({ frame: 272, endFrame: 1000, role: 'townHall' })
})

describe.skipIf(!hasSharedData)('real replays', () => {
  const readReplay = (name) => readSharedFile(`starcraft2/replays/${name}.SC2Replay`)

  test.each(['2.1.4.32283-CatallenaLE', '4.0.1.59729-OdysseyLE'])('%s: the series equal every record', (name) => {
    const { economy } = new GameAnalysis(readReplay(name)).reconstruction
    const { tracker } = readStarCraft2(readReplay(name)).replay
    for (const { slot, series, recordedFrames } of economy.players) {
      expect(recordedFrames.length).toBeGreaterThan(10)
      for (const frame of recordedFrames) {
        const { supplyProvided, ...expected } = tracker.find(
          ({ kind, player, loop }) => kind === 'stats' && player === slot && loop === frame,
        ).statistics
        expected.supplyCap = Math.min(200, supplyProvided)
        const index = findSampleIndex(economy, frame)
        expect(Object.fromEntries(Object.keys(expected).map((key) => [key, series[key].values[index]]))).toEqual(
          expected,
        )
      }
    }
  })

  // Births and deaths are recorded separately from the statistics, so this checks the field numbers.
  test('the recorded supply cap, workers and army value agree with the recorded units', () => {
    const { reconstruction, rules } = new GameAnalysis(readReplay('4.0.1.59729-OdysseyLE'))
    const { economy, tracks } = reconstruction
    const frame = 6400
    const { owner, type, flags } = createSnapshot(tracks, frame)
    for (const { slot, series } of economy.players) {
      const types = [...type]
        .filter((_, row) => owner[row] === slot && flags[row] & COMPLETED)
        .map((id) => rules.units[id])
      const getValue = (name) => series[name].values[findSampleIndex(economy, frame)]
      expect(getValue('supplyCap')).toBe(types.reduce((sum, { supplyProvided }) => sum + supplyProvided, 0))
      expect(
        Math.abs(getValue('workers') - types.filter((unit) => hasTrait(unit, 'worker')).length),
      ).toBeLessThanOrEqual(1)
      expect(
        Math.abs(
          getValue('armyValue') - types.filter(isArmy).reduce((sum, { minerals, gas }) => sum + minerals + gas, 0),
        ),
      ).toBeLessThanOrEqual(100)
    }
  })
})
