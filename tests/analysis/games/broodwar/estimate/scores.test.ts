import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { loadGames } from '../../../../../scripts/estimator/corpus.ts'
import { GameRun } from '../../../../../scripts/estimator/game-run.ts'
import { ScoreTable } from '../../../../../scripts/estimator/score-table.ts'
import { listGames } from '../../../../../scripts/estimator/splits.ts'
import { estimateGame } from '../../../../../src-main/analysis/games/broodwar/estimate/estimate-game.ts'
import { BROOD_WAR } from '../../../../../src-main/analysis/games/broodwar/rules.ts'
import { formatStateFileLines } from '../../../../../src-main/analysis/tracking/format-state-file.ts'
import { hasSharedData, SHARED_DIRECTORY, getSharedPath } from '../../../../support/shared-data.ts'

/** Scores the estimates of `games` with `ScoreTable`, and with the scorer that is distributed with the ground truth. */
function computeScores(games) {
  const outputDirectory = mkdtempSync(join(tmpdir(), 'highground-scores-'))
  onTestFinished(() => rmSync(outputDirectory, { recursive: true }))
  const scoreTable = new ScoreTable()
  for (const game of loadGames(games)) {
    const { id, replay, players, terrain, truthPath } = game
    const { tracks } = estimateGame(replay, players, terrain)
    scoreTable.addGame(new GameRun(game), tracks)
    writeFileSync(
      join(outputDirectory, `${id}.jsonl`),
      [...formatStateFileLines(tracks, { rules: BROOD_WAR, map: terrain.map, players }, 240)].join('\n'),
    )
    copyFileSync(getSharedPath(truthPath), join(outputDirectory, basename(truthPath)))
  }
  const scorerPath = join(SHARED_DIRECTORY, 'tools/score-units.mjs')
  const stdout = execFileSync(process.execPath, [scorerPath, outputDirectory, outputDirectory], { encoding: 'utf8' })
  return { scores: scoreTable.getScores().all, referenceScores: JSON.parse(stdout.trim().split('\n').at(-1)) }
}

// Neither set is fitted on. Each bound is within 0.03 of the measured score, but coverage has its target range.
describe.skipIf(!hasSharedData)('estimator accuracy', () => {
  test.each([
    {
      set: 'test',
      stride: 7,
      minimums: {
        buildingsF1: 0.96,
        armyF1: 0.8,
        groundThreatIoU: 0.735,
        airThreatIoU: 0.855,
        lossF1: 0.73,
        killerAccuracy: 0.75,
        armyCoverage: 0.75,
        workerCoverage: 0.75,
      },
      maximums: {
        armySupplyError: 0.09,
        workerError: 0.02,
        healthError: 0.72,
        armyCoverage: 0.85,
        workerCoverage: 0.85,
      },
    },
    {
      set: 'other',
      stride: 8,
      minimums: { buildingsF1: 0.964, armyF1: 0.793, groundThreatIoU: 0.825, airThreatIoU: 0.835 },
      maximums: { armySupplyError: 0.081, workerError: 0.04 },
    },
  ])(
    'every metric is within its bound on one in $stride of the `$set` games',
    ({ set, stride, minimums, maximums }) => {
      const { scores, referenceScores } = computeScores(listGames(set).filter((_, index) => index % stride === 1))
      for (const [name, minimum] of Object.entries(minimums))
        expect.soft(scores[name], name).toBeGreaterThanOrEqual(minimum)
      for (const [name, maximum] of Object.entries(maximums))
        expect.soft(scores[name], name).toBeLessThanOrEqual(maximum)
      for (const [name, score] of Object.entries(referenceScores)) expect.soft(scores[name], name).toBeCloseTo(score, 2)
    },
    180_000,
  )
})
