import ListVideo from '@lucide/svelte/icons/list-video'
import type { Layers } from '../layers/layers.svelte.ts'
import type { Routes } from '../routes/routes.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import MomentList from './MomentList.svelte'
import MomentMarkers from './MomentMarkers.svelte'
import { Moments } from './moments.svelte.ts'

export function installMoments(game: GameSession, layers: Layers, routes: Routes): Moments {
  const moments = game.features.add(new Moments(game, layers, routes))
  if (game.info.frames > 0)
    game.addPanel({
      name: 'moments',
      icon: ListVideo,
      title: formatText('review.moments'),
      keys: 'Shift+M',
      group: 'study',
      order: 1,
      component: MomentList,
      mapMode: 'inspect',
    })
  game.addToSlot('timeline-markers', MomentMarkers)
  return moments
}
