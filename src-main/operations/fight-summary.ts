import type { GameAnalysis } from '../analysis/game-analysis.ts'
import type { OperationRequest } from '../analysis/model/requests/operations.ts'
import { summarizeBattle, summarizeFight, type FightSummary } from '../analysis/review/fights/fight-summary.ts'

export const getFightSummary = (
  { match }: GameAnalysis,
  { frame, position, player }: OperationRequest<'getFightSummary'>,
): FightSummary | null =>
  player === undefined ? summarizeFight(match, frame, position) : summarizeBattle(match, player, frame)
