import ChartLine from '@lucide/svelte/icons/chart-line'
import { createMessage } from '../../src-main/analysis/model/message.ts'
import { formatMessage } from '../../src-preload/contract/shared-values.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { Economies } from './economies.svelte.ts'
import EconomyPanel from './EconomyPanel.svelte'

export function installEconomy(game: GameSession): Economies {
  const title = formatMessage(createMessage('economy.tab'))
  if (game.info.frames > 0)
    game.addPanel({
      name: 'economy',
      icon: ChartLine,
      title,
      keys: 'Y',
      group: 'study',
      order: 25,
      component: EconomyPanel,
      mapMode: 'inspect',
    })
  return game.features.add(new Economies(game))
}
