import type { GameSession } from '../session/game-session.svelte.ts'
import { WinChances } from './win-chances.ts'
import WinProbabilityReadout from './WinProbabilityReadout.svelte'
import WinProbabilityTrack from './WinProbabilityTrack.svelte'

/** Adds the track before its series arrives, so that the timeline does not change its height later. */
export function installWinProbability(game: GameSession): void {
  const teamCount = new Set(game.players.map(({ team }) => team)).size
  if (teamCount !== 2 || game.players.some(({ slot }) => !game.isTracked(slot))) return
  game.features.add(new WinChances(game))
  game.addToSlot('timeline-readout', WinProbabilityReadout)
  game.addToSlot('timeline-track', WinProbabilityTrack)
}
