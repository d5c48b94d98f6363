import { FRAME_COLORS } from '../../src-main/presentation/marks/picture-frame.ts'
import { paginateCaption, type ColoredText } from '../../src-main/presentation/marks/video-marks.ts'
import type { Lesson } from '../../src-preload/contract/index.ts'
import { app } from '../app/app.svelte.ts'
import { saveFile } from '../app/files.ts'
import { messages } from '../app/messages.svelte.ts'
import { CameraFollower } from '../camera/camera-follower.svelte.ts'
import { getLessonFileName, lessons } from '../lessons/lessons.svelte.ts'
import { collectNoteTexts } from '../lessons/page-export.svelte.ts'
import { showStep, showView } from '../lessons/presenter.ts'
import { captureView, restoreCamera } from '../lessons/step-view.ts'
import { getTextMeasurer } from '../map/canvas-backend.ts'
import { capture } from '../map/capture.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { VIDEO_FRAME_RATE, VideoRecorder } from './video-recorder.ts'

const MIN_PAGE_SECONDS = 3
/** A usual rate for subtitles. */
const CHARACTERS_PER_SECOND = 15

const getReadingSeconds = (page: readonly ColoredText[]): number =>
  Math.max(MIN_PAGE_SECONDS, page.reduce((sum, { text }) => sum + text.length, 0) / CHARACTERS_PER_SECOND)

/** The settings and the progress of one export, of a lesson or else of a time range of the open game. */
export class VideoExport {
  /** In pixels. The width is 16/9 of it. */
  height = $state(720)
  hasObserverPanel = $state(true)
  hasChat = $state(false)
  /** How long the game plays after each step of a lesson. */
  playSeconds = $state(0)
  /** From 0 to 1. Null unless recording. */
  progress = $state<number | null>(null)
  readonly lesson: Lesson | null
  readonly #abortController = new AbortController()
  /** The range of `progress` that the part being recorded covers, and its length in video frames. */
  #progressRange = { startFraction: 0, endFraction: 1, frameCount: 1, recordedCount: 0 }

  constructor(lesson: Lesson | null) {
    this.lesson = lesson
  }

  readonly close = (): void => {
    this.#abortController.abort()
    if (this.progress === null) activeExport = null
  }

  async exportRange(game: GameSession, firstFrame: number, endFrame: number): Promise<void> {
    const { clock } = game
    const { frame } = clock
    const seconds = Math.max(1 / VIDEO_FRAME_RATE, (endFrame - firstFrame) / clock.frameRate)
    const fileName = game.getExportFileName(`-${game.formatTime(firstFrame).replaceAll(':', '.')}`)
    clock.isPlaying = false
    await this.#record(
      fileName,
      async (recorder) => {
        this.#setProgressRange(0, 1, seconds)
        await recorder.resizeMap(game)
        await recorder.recordPlayback(game, firstFrame, seconds)
      },
      () => clock.seek(frame),
    )
  }

  async exportLesson(game: GameSession, lesson: Lesson): Promise<void> {
    const [originalView, { stepId }, { mode }] = [captureView(game), lessons, game.features.get(CameraFollower)]
    const { lessonStep, panel } = game
    // A step's notes stay while its game plays only during a presentation.
    lessons.isPresenting = true
    await this.#record(
      getLessonFileName(lesson),
      async (recorder) => {
        for (const index of lesson.steps.keys()) await this.#recordStep(recorder, lesson, index)
      },
      async () => {
        Object.assign(lessons, { isPresenting: false, stepId })
        const restoredGame = await showView(originalView, false)
        if (restoredGame !== game) return
        Object.assign(game, { lessonStep, panel })
        game.features.get(CameraFollower).mode = mode
      },
    )
  }

  async #recordStep(recorder: VideoRecorder, { steps }: Lesson, index: number): Promise<void> {
    const step = steps[index]
    if (app.game) app.game.stage.isFollowing = false
    const game = await showStep(step, false)
    // `showStep` has reported the cause.
    if (!game) this.#abortController.abort()
    this.#abortController.signal.throwIfAborted()
    if (!game) return
    const paragraphs = [{ text: step.caption, color: FRAME_COLORS.text }, ...collectNoteTexts(game)]
    const pages = paginateCaption(paragraphs, getTextMeasurer())
    const playSeconds = game.info.frames > 0 ? this.playSeconds : 0
    const seconds = pages.reduce((sum, page) => sum + getReadingSeconds(page), playSeconds)
    this.#setProgressRange(index / steps.length, (index + 1) / steps.length, seconds)
    recorder.caption = pages[0]
    await recorder.resizeMap(game)
    restoreCamera(game, step, false)
    for (const page of pages) {
      recorder.caption = page
      await recorder.recordStill(game, getReadingSeconds(page))
    }
    await recorder.recordPlayback(game, step.frame, playSeconds)
  }

  #setProgressRange(startFraction: number, endFraction: number, seconds: number): void {
    this.#progressRange = { startFraction, endFraction, frameCount: seconds * VIDEO_FRAME_RATE, recordedCount: 0 }
  }

  /** Saves what `recordFrames` records. `restoreView` runs afterwards, also after a failure or a cancellation. */
  async #record(
    fileName: string,
    recordFrames: (recorder: VideoRecorder) => Promise<void>,
    restoreView: () => unknown,
  ): Promise<void> {
    const { signal } = this.#abortController
    const canvas = Object.assign(document.createElement('canvas'), {
      width: (this.height * 16) / 9,
      height: this.height,
    })
    this.progress = 0
    try {
      const { createCanvasEncoder } = await import('./video-encoder.ts')
      const encoder = await createCanvasEncoder(canvas, VIDEO_FRAME_RATE)
      try {
        await recordFrames(
          new VideoRecorder(canvas, this, async () => {
            signal.throwIfAborted()
            await encoder.addFrame()
            const { startFraction, endFraction, frameCount } = this.#progressRange
            this.progress =
              startFraction +
              (endFraction - startFraction) * Math.min(1, ++this.#progressRange.recordedCount / frameCount)
          }),
        )
        const file = await encoder.finish()
        if (!signal.aborted) saveFile(`${fileName}.mp4`, file)
      } finally {
        await encoder.dispose()
      }
    } catch (error) {
      if (!signal.aborted) messages.reportError(error)
    } finally {
      capture.size = null
      await restoreView()
      activeExport = null
    }
  }
}

let activeExport = $state.raw<VideoExport | null>(null)

export const getActiveVideoExport = (): VideoExport | null => activeExport

/** Opens the dialog for a video of `lesson`, or of a time range if it is null. */
export const openVideoDialog = (lesson: Lesson | null): void => void (activeExport = new VideoExport(lesson))
