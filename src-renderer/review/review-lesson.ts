import { getBoundingBox } from '../../src-main/presentation/display-list/boxes.ts'
import type { Lesson, Step } from '../../src-preload/contract/index.ts'
import { formatMessage, getSideProbabilities, NOTE_LIMITS } from '../../src-preload/contract/shared-values.ts'
import { withThreatTarget } from '../layers/with-threat-target.ts'
import { lessons } from '../lessons/lessons.svelte.ts'
import { pageExport } from '../lessons/page-export.svelte.ts'
import { showStep } from '../lessons/presenter.ts'
import { captureView } from '../lessons/step-view.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { convertMarksToNotes, listMarkPoints } from './finding-notes.ts'
import { createEventScene, findPathUnit, type ReviewScene } from './review-scenes.ts'
import { SCENE_MARGIN_PIXELS, type GameReview } from './review.svelte.ts'

const BATTLE_DELAY_SECONDS = 4

function fitCamera({ stage: { camera }, extent }: GameSession, { marks }: ReviewScene): Step['camera'] {
  if (!camera) return null
  const { left, top, right, bottom } =
    marks.length > 0 ? getBoundingBox(listMarkPoints(marks), SCENE_MARGIN_PIXELS) : getBoundingBox(extent, 0)
  return {
    ...camera.pose,
    ...camera.computeFittingPose([left, top], [right, bottom], camera.pose.tilt),
    aspect: camera.aspect,
  }
}

/** Returns a lesson with a step each for the summary, the turning point, the top findings and what went well. */
function createReviewLesson(game: GameSession, { result, player, topFindings }: GameReview): Lesson | null {
  if (!result || !player) return null
  const currentView = captureView(game)
  const createStep = (scene: ReviewScene, caption: string, view = currentView, showsThreat = false): Step => ({
    ...view,
    layers: { ...view.layers, overlay: showsThreat ? 'threat' : 'none' },
    id: crypto.randomUUID(),
    frame: Math.round(scene.frame),
    player: player.slot,
    camera: fitCamera(game, scene),
    planning: { ...view.planning, from: null, to: null, via: [], zones: [], whatIf: [] },
    move: null,
    wall: null,
    marker: null,
    computedRoute: null,
    notes: convertMarksToNotes(scene.marks),
    caption: caption.slice(0, NOTE_LIMITS.text),
  })
  const { turningPoint } = result
  const summaryFrame = turningPoint?.frame ?? game.info.frames
  const strength = player.strengths.find(({ position, frame }) => position && frame !== turningPoint?.frame)
  const sentences = player.strengths.map(({ message }) => formatMessage(message)).join(' ')
  const strengthsCaption = formatText('review.strengthsCaption', { sentences })
  // Strengths without a scene of their own have nothing to show, so they join the summary.
  const summary = [
    ...player.summary.map((sentence) => formatMessage(sentence)),
    ...(sentences && !strength ? [strengthsCaption] : []),
  ]
  const steps = [createStep({ frame: summaryFrame, endFrame: summaryFrame, marks: [] }, summary.join(' '))]
  // A turning point that is also a top finding gets that finding's step alone.
  if (turningPoint?.position && topFindings.every(({ battleFrame }) => battleFrame !== turningPoint.frame)) {
    const { frame, endFrame, position, message } = turningPoint
    const caption = formatText('review.turningPointLine', { time: game.formatTime(frame), event: message })
    steps.push(createStep(createEventScene(frame, endFrame, position, { code: 'review.turningPoint' }), caption))
  }
  for (const finding of topFindings) {
    const { kind, title, message, advice, confidence } = finding
    // A step is a still, so a battle is shown once it is under way.
    const scene = {
      ...finding,
      frame:
        'attackFrame' in finding.metrics
          ? Math.min(finding.endFrame, finding.metrics.attackFrame + BATTLE_DELAY_SECONDS * game.rules.framesPerSecond)
          : finding.frame,
    }
    const caption = formatText('review.caption', { title, message, advice, confidence })
    const view = withThreatTarget(currentView, findPathUnit(game, finding))
    steps.push(createStep(scene, caption, view, kind === 'route'))
  }
  if (strength) {
    const { frame, position } = strength
    const scene = createEventScene(
      frame ?? summaryFrame,
      frame ?? summaryFrame,
      position,
      { code: 'review.strengths' },
      'advice',
    )
    steps.push(createStep(scene, strengthsCaption))
  }
  const title = formatText('review.lessonTitle', { player: game.getPlayerName(player.slot), map: game.info.map.name })
  return { id: crypto.randomUUID(), title: title.slice(0, NOTE_LIMITS.title), steps }
}

/** Saves the review as a new lesson, and shows its first step in the Lesson tab. */
export function saveReviewLesson(game: GameSession, review: GameReview): void {
  const lesson = createReviewLesson(game, review)
  if (!lesson) return
  lessons.selectedId = ''
  lessons.updateLesson(lesson)
  void showStep(lesson.steps[0])
}

/** Saves the review as a page, without adding a lesson to the library. */
export async function saveReviewPage(game: GameSession, review: GameReview): Promise<void> {
  const lesson = createReviewLesson(game, review)
  if (!lesson) return
  const [series, slot] = [review.result?.winProbability, lesson.steps[0].player ?? 0]
  const { framesPerSecond } = game.rules
  const chart = series && {
    label: formatText('review.chartLabel', { player: game.getPlayerName(slot) }),
    intervalSeconds: series.step / framesPerSecond,
    values: getSideProbabilities(series, slot),
    stepSeconds: lesson.steps.map(({ frame }) => frame / framesPerSecond),
  }
  await pageExport.start(game, lesson, chart ?? undefined)
  game.lessonStep = null
  game.panel = 'review'
}
