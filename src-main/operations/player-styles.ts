import type { GameAnalysis } from '../analysis/game-analysis.ts'
import type { PlayerMechanics } from '../analysis/review/mechanics/mechanics.ts'
import { listStrategies } from '../analysis/review/strategies/strategies.ts'

export interface PlayerStyle {
  readonly slot: number
  readonly strategies: readonly string[]
  /** Null if the replay has no actions of the player. Omits the camera's track. */
  readonly mechanics: (Omit<PlayerMechanics, 'camera'> & { readonly screenChangesPerMinute: number | null }) | null
}

export const getPlayerStyles = (analysis: GameAnalysis): PlayerStyle[] =>
  analysis.info.players.map(({ slot }) => {
    const [mechanics = null] = analysis.mechanics
      .filter((player) => player.slot === slot)
      .map(({ camera, ...rest }) => ({ ...rest, screenChangesPerMinute: camera?.screenChanges.mean ?? null }))
    return { slot, strategies: listStrategies(analysis, slot), mechanics }
  })
