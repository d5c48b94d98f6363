// Reviews real games from the estimate, and checks each finding against the engine's state.
// usage: npm run judge:review -- [SET...] [--cache DIR] [--each] [--cut]
import { parseArgs } from 'node:util'
import { createPlayerContext } from '../../src-main/analysis/review/create-review.ts'
import { isLostBattle } from '../../src-main/analysis/review/findings/battles/battle-findings.ts'
import { getBattles } from '../../src-main/analysis/review/findings/battles/battles.ts'
import { explainBattle } from '../../src-main/analysis/review/findings/battles/causes/explain-battle.ts'
import { findUndefendedAttack } from '../../src-main/analysis/review/findings/battles/conceded-attack.ts'
import { findWorkerDeficit } from '../../src-main/analysis/review/findings/economy/worker-findings.ts'
import { listCandidates } from '../../src-main/analysis/review/findings/list-candidates.ts'
import { isSeenInTime } from '../../src-main/analysis/review/review.ts'
import { createReviewContext, getReview } from '../../src-main/operations/review.ts'
import { readSharedJson } from '../support/shared-data.ts'
import { CheckTally } from './check-tally.ts'
import { listReviewGames, loadCutEstimate, loadEstimate, loadTruth } from './review-games.ts'
import { hasTrueCause, isSameFinding, VERIFIERS } from './verify-findings.ts'

const { values, positionals } = parseArgs({
  options: { cache: { type: 'string' }, each: { type: 'boolean' }, cut: { type: 'boolean' } },
  allowPositionals: true,
})
/** A game whose engine state ends earlier than this fraction has no true top three. */
const MIN_VALID_FRACTION = 0.95
const CUT_STEP_FRAMES = 240
/** `findConcededAttack` reads the state this long before the end. */
const END_MARGIN_FRAMES = 72

const tally = new CheckTally(values.each)
const summarize = (finding) =>
  `${finding.kind}/${finding.causes?.[0] ?? ''}@${finding.frame}-${finding.endFrame}:${finding.impact}`
const listLoserFindings = ({ players, findings }) =>
  findings.filter(({ player }) => players.length === 2 && players.find(({ slot }) => slot === player).result === 'loss')
const createContext = (analysis, player) => createPlayerContext(createReviewContext(analysis), player)

function checkLoser({ info, rules }, review) {
  if (review.players.length !== 2 || review.players[0].result === null || info.frames <= 300 * rules.framesPerSecond)
    return
  const [topFinding] = listLoserFindings(review)
  tally.record('The loser has a finding', topFinding !== undefined)
  if (topFinding)
    tally.record('The top finding is in the last tenth', topFinding.frame >= 0.9 * info.frames, summarize(topFinding))
}

/** A candidate is whatever a detector returns, however small its impact. */
function checkFindings(context, truth, review, validUntil) {
  const { match, player } = context
  const isValid = ({ endFrame }) => endFrame <= validUntil
  const { scouting } = review.players.find(({ slot }) => slot === player.slot)
  const findingsByGroup = {
    reported: review.findings.filter((finding) => finding.player === player.slot),
    candidates: [...listCandidates(context, scouting, () => true), ...findWorkerDeficit(context)],
  }
  for (const [group, findings] of Object.entries(findingsByGroup))
    for (const finding of findings.filter(isValid)) {
      const isReal = VERIFIERS[finding.kind](truth, { ...finding, player: player.slot })
      tally.record(`Kind ${finding.kind}, ${group}`, isReal, `${summarize(finding)} ${JSON.stringify(finding.metrics)}`)
      if (group !== 'reported') continue
      tally.record(`Confidence ${finding.confidence}`, isReal)
      for (const cause of finding.causes ?? [])
        tally.record(`Cause ${cause}, reported`, hasTrueCause(truth, finding, cause), summarize(finding))
      if (finding.causes?.length) tally.record('Main cause, reported', hasTrueCause(truth, finding, finding.causes[0]))
    }
  for (const battle of getBattles(match, player.slot).filter((other) => isValid(other) && isLostBattle(match, other))) {
    const explanations = explainBattle(context, battle)
    tally.record('A lost battle has a cause', explanations.length > 0)
    for (const { cause } of explanations)
      tally.record(`Cause ${cause}, candidates`, hasTrueCause(truth, battle, cause), battle.frame)
  }
  for (const item of scouting.filter((other) => !isSeenInTime(other) && other.deadlineFrame <= validUntil)) {
    const isReal = VERIFIERS.scouting(truth, { position: item.position, metrics: { startFrame: item.frame } })
    tally.record(`Seen late: ${item.kind}`, isReal, item.frame)
  }
  for (const leak of context.findWallLeaks(player.slot).filter(isValid))
    tally.record('The leak of a wall', VERIFIERS.wall(truth, leak), leak.frame)
}

/**
 * Few games end with the army away. So wherever the estimate or the engine has the army away, the replay is cut there and
 * estimated again, without the later commands that correct an estimate.
 */
function checkCutGames(game, estimate, context, truth, validUntil) {
  const listAbsences = (base, frame) => findUndefendedAttack(base, frame).filter(({ kind }) => kind === 'armyPosition')
  for (let frame = CUT_STEP_FRAMES; frame + END_MARGIN_FRAMES < validUntil; frame += CUT_STEP_FRAMES) {
    if ([context, truth].every((base) => listAbsences(base, frame).length === 0)) continue
    const cutContext = createContext(
      loadCutEstimate(game, estimate, frame + END_MARGIN_FRAMES, values.cache),
      context.player,
    )
    for (const finding of listAbsences(cutContext, frame))
      tally.record('Kind armyPosition, in cut games', VERIFIERS.armyPosition(truth, finding), frame)
    // The next case is another attack.
    frame += 5 * CUT_STEP_FRAMES
  }
}

for (const setName of positionals.length > 0 ? positionals : ['test']) {
  for (const game of listReviewGames(setName)) {
    tally.selectGame(setName, game.id)
    const estimate = loadEstimate(game, values.cache)
    const { info } = estimate
    const review = getReview(estimate)
    checkLoser(estimate, review)
    if (!game.economyPath) continue

    const trueAnalysis = loadTruth(game, estimate, values.cache)
    const trueReview = getReview(trueAnalysis)
    const { losses: deaths, validUntil = info.frames } = readSharedJson(game.economyPath)
    for (const player of info.players.filter(({ observer }) => !observer)) {
      const context = createContext(estimate, player)
      if (!context) continue
      const truth = { ...createContext(trueAnalysis, player), deaths, review: trueReview }
      checkFindings(context, truth, review, validUntil)
      if (values.cut) checkCutGames(game, estimate, context, truth, validUntil)
    }
    const [topFinding] = listLoserFindings(review)
    if (!topFinding || validUntil < MIN_VALID_FRACTION * info.frames) continue
    const trueTop = listLoserFindings(trueReview).slice(0, 3)
    tally.record(
      'The top finding is among the true top three',
      trueTop.some((finding) => isSameFinding(finding, topFinding)),
      `${summarize(topFinding)} | ${trueTop.map(summarize).join(' ')}`,
    )
  }
}
tally.print()
