import { execFileSync } from 'node:child_process'
import { copyFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { listGames } from '../../../../../scripts/estimator/splits.ts'
import { exportEconomyFiles } from '../../../../../src-main/operations/economy.ts'
import { createTemporaryDirectory } from '../../../../support/service.ts'
import { getSharedPath, hasSharedData, readSharedJson, SHARED_DIRECTORY } from '../../../../support/shared-data.ts'

const GAME_STRIDE = 5

// No player of these games was fitted on. Each bound is within 15% of the measured value.
test.skipIf(!hasSharedData)(
  'the economy of held-out games is within its bounds, by the scorer that comes with the ground truth',
  () => {
    const directory = createTemporaryDirectory()
    const isInsideInterval = []
    for (const { id, replayPath, economyPath } of listGames('test').filter(
      ({ economyPath }, index) => economyPath && index % GAME_STRIDE === 1,
    )) {
      const { json } = exportEconomyFiles({ path: getSharedPath(replayPath), every: 24, includesCsv: false })
      writeFileSync(join(directory, `${id}.economy.json`), json)
      copyFileSync(getSharedPath(economyPath), join(directory, basename(economyPath)))
      for (const { slot, minerals } of readSharedJson(economyPath).players) {
        const { low, high } = JSON.parse(json).players.find((player) => player.slot === slot).intervals.minerals
        isInsideInterval.push(...minerals.map((value, index) => low[index] <= value && value <= high[index]))
      }
    }
    const stdout = execFileSync(
      process.execPath,
      [join(SHARED_DIRECTORY, 'tools/score-economy.mjs'), directory, directory],
      { encoding: 'utf8' },
    )
    const scores = JSON.parse(stdout.trim().split('\n').at(-1))
    const coverage = isInsideInterval.filter(Boolean).length / isInsideInterval.length
    for (const [name, maximum] of Object.entries({
      incomeError: 0.033,
      bankError: 0.155,
      supplyError: 0.018,
      idleProductionError: 0.05,
    }))
      expect(scores[name], name).toBeLessThanOrEqual(maximum)
    expect(scores.supplyBlockF1).toBeGreaterThanOrEqual(0.87)
    expect(coverage).toBeGreaterThanOrEqual(0.75)
    expect(coverage).toBeLessThanOrEqual(0.85)
  },
)
