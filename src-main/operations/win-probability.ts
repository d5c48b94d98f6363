import type { GameAnalysis } from '../analysis/game-analysis.ts'
import { createWinProbability, type WinProbabilitySeries } from '../analysis/review/win-probability/win-probability.ts'

export const getWinProbability = ({ info, reconstruction }: GameAnalysis): WinProbabilitySeries | null =>
  createWinProbability(info, reconstruction.economy)?.series ?? null
