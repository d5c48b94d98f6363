import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { findActiveArmyMove, getArmyMoves } from '../../src-main/analysis/review/movement/army-moves.ts'
import { suggestRoute } from '../../src-main/operations/routes.ts'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'

test('suggestRoute returns a route during a move, and null when the army has nearly arrived', () => {
  const analysis = new GameAnalysis(readFileSync(SAMPLE_REPLAY_PATH))
  const player = analysis.info.players[1].slot
  const { endFrame } = getArmyMoves(analysis.match, player).find((move) =>
    [120, 12].every((offset) => findActiveArmyMove(analysis.match, player, move.endFrame - offset) === move),
  )
  const suggestAtFrame = (frame) => suggestRoute(analysis, { viewpoint: { frame, player } })
  expect(suggestAtFrame(endFrame - 120).safe.status).toBe('complete')
  expect(suggestAtFrame(endFrame - 12)).toBeNull()
})
