// Counts the drills of real games, and checks each fight drill's right answer against the engine.
// usage: npm run judge:drills -- [SET] [--cache DIR] [--each]
import { parseArgs } from 'node:util'
import { listGames } from '../../scripts/estimator/splits.ts'
import { getBattles } from '../../src-main/analysis/review/findings/battles/battles.ts'
import { listGameDrills, scoreDrill } from '../../src-main/operations/drills.ts'
import { NOOP_JOB_CONTEXT } from '../../src-main/operations/job-context.ts'
import { getReview } from '../../src-main/operations/review.ts'
import { readSharedJson } from '../support/shared-data.ts'
import { loadEstimate, loadTruth } from './review-games.ts'
import { computeNetLoss } from './verify-findings.ts'

const { values, positionals } = parseArgs({
  options: { cache: { type: 'string' }, each: { type: 'boolean' } },
  allowPositionals: true,
})
const games = listGames(positionals[0] ?? 'test').filter(({ economyPath }) => economyPath)
const getRightChoice = (analysis, drill) =>
  scoreDrill(analysis, { drill, answer: { kind: 'fight', choice: 'fight' } }).score ? 'fight' : 'retreat'

const drillGames = []
const verdicts = []
const topMistakes = []
const rightChoiceCounts = []
for (const game of games) {
  const estimate = loadEstimate(game, values.cache)
  const truth = loadTruth(game, estimate, values.cache)
  const { losses: deaths, validUntil = Infinity } = readSharedJson(game.economyPath)
  for (const player of estimate.info.players.filter(({ observer }) => !observer)) {
    const drills = await listGameDrills(estimate, { player: player.slot }, NOOP_JOB_CONTEXT)
    const { result, topFindings } = getReview(estimate).players.find(({ slot }) => slot === player.slot)
    if (result === 'loss')
      for (const [rank, index] of topFindings.entries())
        topMistakes.push({ rank, drillKind: drills.find(({ findingIndex }) => findingIndex === index)?.drill.kind })
    for (const { drill } of drills) {
      drillGames.push({ kind: drill.kind, id: game.id })
      if (values.each && drill.kind !== 'fight')
        console.log(game.id, drill.id, drill.rightChoices?.join() ?? drill.actual.length)
      if (drill.kind === 'priority') rightChoiceCounts.push(drill.rightChoices.length)
      const battle = getBattles(estimate.match, player.slot).find(({ position }) => position === drill.position)
      if (drill.kind !== 'fight' || battle.endFrame > validUntil) continue
      // The engine's deaths give the cost of fighting, and its units the cost of retreating.
      const netLoss = computeNetLoss({ deaths, match: truth.match, player }, battle, battle.position)
      const trueDrill = { ...drill, lostValue: Math.max(0, netLoss), killedValue: Math.max(0, -netLoss) }
      const [choice, trueChoice] = [getRightChoice(estimate, drill), getRightChoice(truth, trueDrill)]
      verdicts.push({ choice, isRight: choice === trueChoice })
      if (values.each) console.log(game.id, drill.id, choice, trueChoice, drill.lostValue, drill.killedValue, netLoss)
    }
  }
}

for (const [kind, drills] of Map.groupBy(drillGames, ({ kind }) => kind))
  console.log(
    `${drills.length} ${kind} drills, in ${new Set(drills.map(({ id }) => id)).size} of ${games.length} games`,
  )
for (const [choice, group] of Map.groupBy(verdicts, ({ choice }) => choice))
  console.log(
    `The engine agrees with "${choice}" in ${group.filter(({ isRight }) => isRight).length} of ${group.length}`,
  )
console.log(`${rightChoiceCounts.filter((count) => count === 1).length} priority drills have a single right answer`)
for (const [name, mistakes] of [
  ['costliest', topMistakes.filter(({ rank }) => rank === 0)],
  ['top three', topMistakes],
]) {
  const kinds = mistakes.flatMap(({ drillKind }) => drillKind ?? [])
  const priorityCount = kinds.filter((kind) => kind === 'priority').length
  console.log(
    `Losers' ${name} mistakes with a drill: ${kinds.length} of ${mistakes.length} (${priorityCount} priority)`,
  )
}
