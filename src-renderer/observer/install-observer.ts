import { addGlobalShortcuts } from '../app/shortcuts.svelte.ts'
import { CameraFollower } from '../camera/camera-follower.svelte.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { Units } from '../units/units.svelte.ts'
import { Chat } from './chat.svelte.ts'
import { viewMode } from './view-mode.svelte.ts'

export function installObserver(game: GameSession, layers: Layers): void {
  game.features.add(new Chat(game))
  game.features.add(new CameraFollower(game, layers, game.features.get(Units)))
  addGlobalShortcuts([
    { keys: 'J', label: formatText('observer.title'), run: viewMode.toggleObserverPanel },
    { keys: 'Z', label: formatText('observer.fullScreen'), run: viewMode.toggleFullScreen },
  ])
}
