import type { Lesson, Progress, Step } from '../../src-preload/contract/index.ts'
import { saveFile } from '../app/files.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import { encodeCaptionedPicture } from '../game/save-picture.ts'
import { formatReplayTitle } from '../library/describe-entry.ts'
import { Notes } from '../notes/notes.svelte.ts'
import { formatRouteFigures } from '../routes/route-legend.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { lessons, getLessonFileName, getLessonTitle } from './lessons.svelte.ts'
import { showStep, showView } from './presenter.ts'
import { captureView } from './step-view.ts'

type Page = Parameters<typeof service.renderLessonPage>[0]
type PageStep = Page['steps'][number]

/**
 * Returns the full text of the visible notes and the routes' measurements. The page lists them because the screenshot
 * truncates long notes.
 */
export function collectNoteTexts(game: GameSession): PageStep['notes'] {
  const { overview } = game
  const notes = game.features.get(Notes)
  const { rows } = notes.comparison
  const routeTexts = rows.map(({ color, text, measures }) => ({
    color,
    text: formatText('lessonPanel.routeFigures', {
      text,
      figures: formatRouteFigures(game, measures),
      source: formatText('common.source', { source: overview.source }),
    }),
  }))
  const noteTexts = notes.visible.flatMap((note) => {
    const noteText = rows.some(({ noteId }) => noteId === note.id) ? '' : note.text
    const waypointTexts =
      note.kind === 'route'
        ? note.pointTexts.map(
            (text, index) => text && formatText('lessonPanel.waypointNumberText', { number: index + 1, text }),
          )
        : []
    return [noteText, ...waypointTexts].filter(Boolean).map((text) => ({ color: note.color, text }))
  })
  return [...routeTexts, ...noteTexts]
}

async function capturePageStep(game: GameSession, { caption, frame }: Step): Promise<PageStep> {
  const blob = await encodeCaptionedPicture(game, 'image/jpeg', 0.88)
  if (!blob) throw new Error(formatText('lessonPanel.mapTooSmall'))
  const { info } = game
  const heading =
    info.kind === 'map' ? info.map.name : `${formatReplayTitle(info)} · ${info.map.name} · ${game.formatTime(frame)}`
  return { heading, caption, jpeg: new Uint8Array(await blob.arrayBuffer()), notes: collectNoteTexts(game) }
}

/**
 * Exports a lesson as an HTML page by presenting it and capturing a screenshot of each step. Exiting the presentation
 * cancels the export.
 */
class PageExport {
  progress = $state.raw<Progress | null>(null)

  async start(game: GameSession, lesson: Lesson, chart?: Page['chart']): Promise<void> {
    const [originalView, { stepId }] = [captureView(game), lessons]
    const steps: PageStep[] = []
    lessons.isPresenting = true
    try {
      for (const step of lesson.steps) {
        this.progress = {
          label: formatText('lessonPanel.makingThePage'),
          done: steps.length,
          total: lesson.steps.length,
        }
        const stepGame = await showStep(step, false)
        if (!stepGame || !lessons.isPresenting) return
        steps.push(await capturePageStep(stepGame, step))
      }
      saveFile(
        `${getLessonFileName(lesson)}.html`,
        await service.renderLessonPage({ title: getLessonTitle(lesson), steps, chart }),
      )
    } catch (error) {
      messages.reportError(error)
    } finally {
      this.progress = null
      Object.assign(lessons, { isPresenting: false, stepId })
      await showView(originalView, false)
    }
  }
}

export const pageExport = new PageExport()
