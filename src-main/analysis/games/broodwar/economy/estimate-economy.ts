import { listSampleFrames } from '../../../economy/economy.ts'
import type { GameReconstruction } from '../../../tracking/game-reconstruction.ts'
import type { Inference } from '../estimate/infer-units.ts'
import { buildReconstruction } from '../estimate/reconstruction/build-reconstruction.ts'
import { buildPlayerEconomy } from './build-economy.ts'
import { FITTED_MODEL } from './economy-model.ts'
import { estimateSeries } from './estimate-series.ts'
import { createEconomyInputs } from './economy-input.ts'

/**
 * Estimates the economy and builds the reconstruction with it. Mutates `inference`: a unit or building that no command
 * names and that the bank cannot have paid for ends at its first frame, which omits it from the tracks and build order.
 */
export function reconstructWithEconomy(inference: Inference): Omit<GameReconstruction, 'untracked'> {
  const { game, lifecycles } = inference
  const estimates = createEconomyInputs(inference).map((input) => ({
    input,
    estimate: estimateSeries(input, FITTED_MODEL),
  }))
  for (const { estimate } of estimates)
    for (const index of estimate.unpaidLifecycles) lifecycles[index].deathFrame = lifecycles[index].forms[0].frame
  const reconstruction = buildReconstruction(inference)
  const players = estimates.map(({ input, estimate }) =>
    buildPlayerEconomy(input, estimate, reconstruction.tracks, game.terrain, FITTED_MODEL),
  )
  return { ...reconstruction, economy: { sampleFrames: listSampleFrames(game.frames), players } }
}
