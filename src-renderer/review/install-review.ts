import Binoculars from '@lucide/svelte/icons/binoculars'
import Lightbulb from '@lucide/svelte/icons/lightbulb'
import Table from '@lucide/svelte/icons/table-2'
import type { Layers } from '../layers/layers.svelte.ts'
import type { Moments } from '../moments/moments.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import FindingMarkers from './FindingMarkers.svelte'
import { GameReview } from './review.svelte.ts'
import ReviewPanel from './ReviewPanel.svelte'

export function installReview(game: GameSession, layers: Layers, moments: Moments): void {
  if (game.info.frames === 0) return
  game.features.add(new GameReview(game, layers, moments))
  const panels = [
    { name: 'review', title: formatText('review.tab'), icon: Lightbulb, keys: 'M', order: 0 },
    {
      name: 'scouting',
      title: formatText('review.scoutingView'),
      icon: Binoculars,
      keys: 'Shift+K',
      group: 'study',
      order: 2,
    },
    { name: 'numbers', title: formatText('review.numbers'), icon: Table, keys: 'Shift+N', group: 'study', order: 3 },
  ] as const
  for (const panel of panels) game.addPanel({ ...panel, component: ReviewPanel, mapMode: 'inspect' })
  game.addToSlot('timeline-markers', FindingMarkers)
}
