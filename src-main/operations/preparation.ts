// Jobs that return nothing. They do work in advance, so that a later job finds it cached, or finds its code optimized.
import { GameAnalysis } from '../analysis/game-analysis.ts'
import { readInputFile } from './files/read-input-file.ts'
import { getReview } from './review.ts'
import { getTerrainAppearance, getTerrainTextures } from './terrain-appearance.ts'

let hasReconstructed = false

export const prepareMap = (analysis: GameAnalysis): void => void analysis.map
export const prepareTextures = (analysis: GameAnalysis): void => void getTerrainTextures(analysis)
export const prepareTerrain = (analysis: GameAnalysis): void => void analysis.terrain
export const prepareAppearance = (analysis: GameAnalysis): void => void getTerrainAppearance(analysis)

export function prepareReconstruction(analysis: GameAnalysis): void {
  void analysis.reconstruction
  hasReconstructed = true
}

/** The worker that receives this job first drops its other games and collects its garbage. */
export const releaseMemory = (): void => undefined

export const warmUpTextures = (path: string): void => prepareTextures(new GameAnalysis(readInputFile(path)))

export function warmUpReview(path: string): void {
  if (!hasReconstructed) getReview(new GameAnalysis(readInputFile(path)))
}
