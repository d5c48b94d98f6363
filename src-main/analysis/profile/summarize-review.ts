import type { GameAnalysis } from '../game-analysis.ts'
import { getBaseLabel } from '../model/unit-types.ts'
import type { Finding } from '../review/finding.ts'
import type { PlayerReview, Review } from '../review/review.ts'
import { listTimedStrategies } from '../review/strategies/strategies.ts'
import type { BuildOrderItem } from '../tracking/game-reconstruction.ts'
import type { FindingSummary, GameSummary, NamedStart, PlayerSummary } from './game-summary.ts'

const OPENING_BUILDING_COUNT = 8
/** Some bots write to the chat on every frame. */
const MAX_CHAT_LINES = 1000

const summarizeFinding = ({
  kind,
  frame,
  endFrame,
  position,
  impact,
  cost,
  metrics,
  causes,
}: Finding): FindingSummary => ({
  kind,
  frame,
  endFrame,
  position: position && [Math.round(position[0]), Math.round(position[1])],
  impact,
  cost: Math.round(cost),
  ...(kind === 'supplyBlock' && { supply: metrics.supplyCap }),
  ...(causes?.length && { cause: causes[0] }),
})

function summarizePlayer(analysis: GameAnalysis, review: Review, { slot, benchmarks }: PlayerReview): PlayerSummary {
  const { rules, reconstruction } = analysis
  const toNamedStarts = ({ kind, id, frame }: BuildOrderItem): NamedStart[] => {
    const name =
      kind === 'upgrade' || kind === 'tech'
        ? rules[`${kind}s`].find((research) => research.id === id)?.name
        : getBaseLabel(rules.units[id])
    return name ? [[name, frame]] : []
  }
  const items = reconstruction.buildOrder.filter((item) => item.slot === slot)
  return {
    slot,
    strategies: listTimedStrategies(analysis, slot).map(({ name, frame }) => [name, frame]),
    findings: review.findings.filter(({ player }) => player === slot).map(summarizeFinding),
    benchmarks,
    firstStarts: [...Map.groupBy(items.flatMap(toNamedStarts), ([name]) => name).values()].map(([first]) => first),
    buildings: items
      .filter(({ kind }) => kind === 'building')
      .slice(0, OPENING_BUILDING_COUNT)
      .flatMap(toNamedStarts),
  }
}

export const summarizeReview = (analysis: GameAnalysis, review: Review): GameSummary => ({
  source: review.source,
  framesPerSecond: analysis.rules.framesPerSecond,
  players: review.players.map((player) => summarizePlayer(analysis, review, player)),
  chat: analysis.chat.slice(0, MAX_CHAT_LINES),
})
