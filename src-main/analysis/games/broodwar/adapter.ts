import strategyRules from '../../../../resources/broodwar/strategies.json' with { type: 'json' }
import winProbabilityModel from '../../../../resources/broodwar/win-probability.json' with { type: 'json' }
import type { StrategyRules } from '../../review/strategies/strategy-rules.ts'
import type { GameAdapter } from '../game-adapter.ts'
import { listActions } from './actions.ts'
import { BROOD_WAR_ABILITIES } from './casts.ts'
import { estimateGame } from './estimate/estimate-game.ts'
import { partitionPlayers } from './estimate/partition-players.ts'
import { readBroodWar } from './read.ts'
import { blankChat } from './replay/blank-chat.ts'
import { listChat } from './replay/chat.ts'
import type { Replay } from './replay/replay.ts'
import { listVisionShares } from './replay/vision-shares.ts'
import { BROOD_WAR } from './rules.ts'
import { BROOD_WAR_WALL_RULES } from './wall-rules.ts'

export const BROOD_WAR_ADAPTER: GameAdapter<Replay> = {
  id: 'broodwar',
  extensions: { replay: ['rep'], map: ['scm', 'scx'] },
  replayDirectoryPattern: 'StarCraft/Maps/Replays',
  strategyRules: strategyRules as unknown as StrategyRules,
  winProbabilityModel,
  read: readBroodWar,
  blankChat,
  getRules: () => BROOD_WAR,
  getWallRules: () => BROOD_WAR_WALL_RULES,
  listSpells: () => Object.values(BROOD_WAR_ABILITIES).map(({ spell }) => spell),
  listActions,
  listChat,
  listUntrackedPlayers: (replay, players) => partitionPlayers(replay, players).untracked,
  reconstruct: (replay, players, terrain) => ({
    ...estimateGame(replay, players, terrain),
    visionShares: listVisionShares(replay),
  }),
}
