import type { GameSession } from '../session/game-session.svelte.ts'
import StyleSection from './StyleSection.svelte'

export const installMechanics = (game: GameSession): void => game.addToSlot('game-panel', StyleSection)
