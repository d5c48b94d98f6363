import { findMoments } from '../analysis/review/find-moments.ts'
import type { Moment } from '../analysis/review/moment.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'

export const getMoments = ({ match, threat, planner, wallRules }: GameAnalysis): Moment[] =>
  findMoments(match, threat, planner, wallRules)
