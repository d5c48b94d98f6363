import Bot from '@lucide/svelte/icons/bot'
import { createBeliefMarks, createPlanMarks } from '../../src-main/presentation/marks/recording-marks.ts'
import { addShortcuts } from '../app/shortcuts.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { BotRecording } from './bot-recording.svelte.ts'
import RecordingPanel from './RecordingPanel.svelte'
import RecordingSection from './RecordingSection.svelte'

export function installRecording(game: GameSession): BotRecording {
  const title = formatText('recording.tab')
  const panel = {
    name: 'bot',
    title,
    icon: Bot,
    keys: 'Shift+J',
    order: 90,
    component: RecordingPanel,
    mapMode: 'inspect',
  } as const
  const recording = game.features.add(new BotRecording(game, panel))
  addShortcuts(formatText('label.panels'), [
    {
      keys: panel.keys,
      label: formatText('recording.title'),
      run: () => void (recording.recording ? (game.panel = panel.name) : recording.chooseFile()),
    },
  ])
  game.addToSlot('layers-menu', RecordingSection)
  game.stage.addMarkProvider('labels', (viewport) => createBeliefMarks(viewport, recording.enemies))
  game.stage.addMarkProvider('routes', () => {
    const { queryStep, hoveredCall } = recording
    const calls = queryStep?.calls ?? []
    const hasEmphasis = hoveredCall !== null && calls.includes(hoveredCall)
    return calls.flatMap((call) => createPlanMarks(call.method, call.paths, hasEmphasis && call !== hoveredCall))
  })
  return recording
}
