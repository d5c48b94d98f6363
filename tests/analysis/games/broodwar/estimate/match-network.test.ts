import { expect, test } from 'vitest'
import { loadGames } from '../../../../../scripts/estimator/corpus.ts'
import { GameRun } from '../../../../../scripts/estimator/game-run.ts'
import { getTrueState } from '../../../../../scripts/estimator/ground-truth.ts'
import { NETWORK_TASKS } from '../../../../../scripts/estimator/network-tasks.ts'
import { listGames } from '../../../../../scripts/estimator/splits.ts'
import { assignTags } from '../../../../../src-main/analysis/games/broodwar/estimate/tag-assignment/assign-tags.ts'
import { createSeededRandom } from '../../../../support/random.ts'
import { hasSharedData } from '../../../../support/shared-data.ts'

test('the gradient of the match loss equals its finite differences', () => {
  const random = createSeededRandom(1)
  const rows = Array.from({ length: 5 }, () => ({ typeId: 0, values: Float32Array.of(Math.log(random()), random()) }))
  const logits = rows.map(() => 2 * random() - 1)
  const evaluateLoss = (shiftedRow, shift) => {
    const outputs = logits.map((logit, row) => Float64Array.of(logit + (row === shiftedRow ? shift : 0)))
    return { loss: NETWORK_TASKS.match.computeLoss(rows, 0, outputs), gradient: outputs[shiftedRow][0] }
  }
  for (const row of rows.keys())
    expect(evaluateLoss(row, 0).gradient).toBeCloseTo(
      (evaluateLoss(row, 1e-5).loss - evaluateLoss(row, -1e-5).loss) / 2e-5,
      6,
    )
})

/** Counts the tags that are matched to a command of the wrong type, or of a time that is over 240 frames off. */
function countWrongMatches({ game, labelers, truth }, evaluateNetwork) {
  return [...assignTags(game, evaluateNetwork).bestMatches].filter(([taggedUnit, { candidate }]) => {
    const unit = taggedUnit.observedFrames[0] <= truth.validUntil && labelers.getTagHolder(taggedUnit)
    if (!unit || candidate.kind !== 'trained') return false
    return getTrueState(unit, unit.first).type !== candidate.type.id || Math.abs(candidate.frame - unit.first) > 240
  }).length
}

test.skipIf(!hasSharedData)(
  'the match network removes at least 5% of the wrong matches in held-out games',
  () => {
    const runs = Array.from(
      loadGames(listGames('test').filter((_, index) => index % 4 === 1)),
      (game) => new GameRun(game),
    )
    const [withNetwork, withoutNetwork] = [runs[0].evaluateNetwork, () => Float64Array.of(0)].map((evaluateNetwork) =>
      runs.reduce((sum, run) => sum + countWrongMatches(run, evaluateNetwork), 0),
    )
    expect(withNetwork).toBeLessThan(0.95 * withoutNetwork)
  },
  60_000,
)
