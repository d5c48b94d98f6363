// Loads games with both their estimated and their true unit tracks, cached between runs.
import { estimateGame } from '../../src-main/analysis/games/broodwar/estimate/estimate-game.ts'
import { readBroodWar } from '../../src-main/analysis/games/broodwar/read.ts'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import type { Match } from '../../src-main/analysis/model/match.ts'
import { analyzeTerrain } from '../../src-main/analysis/terrain/analyze-terrain.ts'
import { readStateFile } from '../../src-main/analysis/tracking/read-state-file.ts'
import { readSharedFile } from '../../tests/support/shared-data.ts'
import type { GameEntry } from '../estimator/splits.ts'
import { cacheAcrossRuns, clearCache } from '../script-cache.ts'

export interface GamePair {
  readonly id: string
  readonly estimate: Match
  /** The engine's unit states, with the estimate's upgrades, as `--state` gives. */
  readonly truth: Match
}

/** Shorter games end before the first trips do. */
const MIN_GAME_FRAMES = 15_000

/** Loads the first `maxCount` long games of `games`. Set `refreshesEstimates` after a change to the estimator. */
export function* loadGamePairs(
  games: readonly GameEntry[],
  maxCount: number,
  refreshesEstimates = false,
): Iterable<GamePair> {
  let count = 0
  for (const { id, replayPath, truthPath } of games) {
    if (count === maxCount) return
    const file = readBroodWar(readSharedFile(replayPath))
    const { players, frames } = file.info
    const { replay } = file
    if (!replay || frames <= MIN_GAME_FRAMES) continue
    count++
    const terrain = cacheAcrossRuns(`forecast/${id}.terrain`, () => analyzeTerrain(file.map, BROOD_WAR))
    if (refreshesEstimates) clearCache(`forecast/${id}.estimate`)
    const estimate = cacheAcrossRuns(`forecast/${id}.estimate`, () => estimateGame(replay, players, terrain))
    const truth = cacheAcrossRuns(`forecast/${id}.truth`, () =>
      readStateFile(readSharedFile(truthPath).toString(), { rules: BROOD_WAR, map: terrain.map, players, frames }),
    )
    const { upgrades, neutralRemovalFrames } = estimate.tracks
    const game = { rules: BROOD_WAR, terrain, players, casts: estimate.casts }
    yield {
      id,
      estimate: { ...game, tracks: estimate.tracks, coverage: estimate },
      truth: { ...game, tracks: { ...truth.tracks, upgrades, neutralRemovalFrames }, coverage: truth },
    }
  }
}

/** Returns the last frame at which `match` has unit states. */
export const getLastFrame = ({ tracks, coverage }: Match): number => coverage.validUntil ?? tracks.frames
