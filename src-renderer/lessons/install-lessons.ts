import GraduationCap from '@lucide/svelte/icons/graduation-cap'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import LessonPanel from './LessonPanel.svelte'

export function installLessons(game: GameSession): void {
  game.addPanel({
    name: 'lesson',
    icon: GraduationCap,
    title: formatText('lessonPanel.lesson'),
    keys: 'O',
    group: 'coach',
    order: 60,
    component: LessonPanel,
    mapMode: 'annotate',
  })
}
