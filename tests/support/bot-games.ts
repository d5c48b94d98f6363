import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { createBotGame } from '../../src-main/hosts/bot/bot-game.ts'
import { BotSession } from '../../src-main/operations/bot/bot-session.ts'
import { createBlankMap } from './maps.ts'

export const WALL_WORKER_PATH = `${import.meta.dirname}/../../src-main/wall-worker.ts`

/** Opens a Brood War `map` as the library does. */
export function openTestGame(map = createBlankMap(64, 64)) {
  const info = { kind: 'map', game: 'broodwar', frames: 0, players: [], map, warnings: [] }
  return createBotGame(new BotSession(new GameAnalysis({ info, map, replay: null })), WALL_WORKER_PATH)
}
