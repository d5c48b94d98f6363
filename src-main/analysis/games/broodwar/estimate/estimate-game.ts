import type { Player } from '../../../model/replay-info.ts'
import type { Terrain } from '../../../terrain/terrain.ts'
import type { GameReconstruction } from '../../../tracking/game-reconstruction.ts'
import { listCasts } from '../casts.ts'
import { reconstructWithEconomy } from '../economy/estimate-economy.ts'
import type { Replay } from '../replay/replay.ts'
import { inferUnits, createEstimationInput } from './infer-units.ts'
import { FITTED_PREDICTOR } from './models/predictor.ts'
import { partitionPlayers } from './partition-players.ts'

/** Infers every unit of a game from its commands. See docs/internals/estimate.md for the method. */
export function estimateGame(replay: Replay, players: readonly Player[], terrain: Terrain): GameReconstruction {
  const { tracked, untracked } = partitionPlayers(replay, players)
  const inference = inferUnits(createEstimationInput(replay, tracked, terrain, FITTED_PREDICTOR))
  const reconstruction = reconstructWithEconomy(inference)
  return { ...reconstruction, casts: listCasts(inference.game.resolvedCommands, reconstruction.tracks), untracked }
}
