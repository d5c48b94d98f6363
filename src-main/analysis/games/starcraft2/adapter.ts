import strategyRules from '../../../../resources/starcraft2/strategies.json' with { type: 'json' }
import winProbabilityModel from '../../../../resources/starcraft2/win-probability.json' with { type: 'json' }
import type { StrategyRules } from '../../review/strategies/strategy-rules.ts'
import type { GameAdapter } from '../game-adapter.ts'
import { listActions } from './actions.ts'
import { findBestMapIndex } from './map/match-map.ts'
import { readStarCraft2 } from './read.ts'
import { blankChat } from './replay/blank-chat.ts'
import { listChat } from './replay/chat.ts'
import type { Replay } from './replay/replay.ts'
import { findBotUpgrade, getBuild, getStarCraft2Rules } from './rules.ts'
import { listAbilities } from './tracking/abilities.ts'
import { trackGame } from './tracking/track-game.ts'
import { getStarCraft2WallRules } from './wall-rules.ts'

export const STARCRAFT_2_ADAPTER: GameAdapter<Replay> = {
  id: 'starcraft2',
  extensions: { replay: ['SC2Replay'], map: ['SC2Map', 's2ma'] },
  replayDirectoryPattern: 'StarCraft II/Accounts/*/*/Replays',
  externalMaps: {
    getCachePath: (hash) => `Battle.net/Cache/${hash.slice(0, 2)}/${hash.slice(2, 4)}/${hash}.s2ma`,
    findBestMapIndex,
  },
  strategyRules: strategyRules as unknown as StrategyRules,
  winProbabilityModel,
  read: readStarCraft2,
  blankChat,
  getRules: getStarCraft2Rules,
  getWallRules: getStarCraft2WallRules,
  listSpells: (version) => listAbilities(getBuild(version)).map(({ ability }) => ability.spell),
  findBotUpgrade,
  listActions,
  listChat,
  reconstruct: trackGame,
}
