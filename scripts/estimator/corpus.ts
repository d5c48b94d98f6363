// Loads the games that have ground truth from the engine.
import { readBroodWar } from '../../src-main/analysis/games/broodwar/read.ts'
import type { Replay } from '../../src-main/analysis/games/broodwar/replay/replay.ts'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import type { Player } from '../../src-main/analysis/model/replay-info.ts'
import { analyzeTerrain } from '../../src-main/analysis/terrain/analyze-terrain.ts'
import type { Terrain } from '../../src-main/analysis/terrain/terrain.ts'
import { readSharedFile } from '../../tests/support/shared-data.ts'
import { cacheAcrossRuns } from '../script-cache.ts'
import { parseGroundTruth, type GroundTruth } from './ground-truth.ts'
import type { GameEntry } from './splits.ts'

export interface LabeledGame extends GameEntry {
  readonly replay: Replay
  readonly players: readonly Player[]
  readonly terrain: Terrain
  readonly truth: GroundTruth
}

const terrainByMapHash = new Map<string, Terrain>()

export function* loadGames(games: readonly GameEntry[]): Iterable<LabeledGame> {
  for (const entry of games) {
    const { id, replayPath, truthPath } = entry
    const { replay, info, map } = readBroodWar(readSharedFile(replayPath))
    const truth = cacheAcrossRuns(`estimator-truth/${id}`, () => parseGroundTruth(readSharedFile(truthPath).toString()))
    const terrain = terrainByMapHash.getOrInsertComputed(map.hash, () => analyzeTerrain(map, BROOD_WAR))
    if (replay) yield { ...entry, replay, players: info.players, terrain, truth }
  }
}
