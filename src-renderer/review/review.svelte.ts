import { untrack } from 'svelte'
import { createNoteMarks } from '../../src-main/presentation/marks/note-marks.ts'
import type { Finding, FindingMark, Note, PlayerReview, Review } from '../../src-preload/contract/index.ts'
import { messages } from '../app/messages.svelte.ts'
import { service, startTask } from '../app/service.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import type { Moments } from '../moments/moments.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { convertMarksToNotes, listMarkPoints } from './finding-notes.ts'
import { findPathUnit, type ReviewScene } from './review-scenes.ts'

/** A scene stays on the map for this long before its start and after its end. */
const SCENE_MARGIN_SECONDS = 15
/** A scene's playback pauses this long after its end. */
const RUN_OUT_SECONDS = 4
export const SCENE_MARGIN_PIXELS = 460

/** A path of two points is only an arrow, which does not depend on the threat. */
const isPlannedPath = (mark: FindingMark): boolean => mark.shape === 'path' && mark.waypoints.length > 2

/** A selected item and its scene, with the player and the tab that it was selected for. */
interface Playback {
  readonly item: object
  readonly scene: ReviewScene
  readonly slot: number | null
  readonly panel: string
  /** False if the scene was only shown, paused at its start. */
  readonly hasPlayed: boolean
}

/** The review of the open game, and the part of it that the map shows. */
export class GameReview {
  /** Undefined while it is computed, and null if that failed. */
  result = $state.raw<Review | null>()

  readonly #game: GameSession
  readonly #moments: Moments
  readonly #firstLoad = Promise.withResolvers()
  #playback = $state.raw<Playback | null>(null)
  /** The last tab other than those for annotating, which keep its scene on the map. */
  #scenePanel = $state<string | null>(null)
  #pauseFrame = $state<number | null>(null)

  /** The review of the player whom the user selected. */
  readonly player: PlayerReview | undefined = $derived.by(() =>
    this.result?.players.find(({ slot }) => slot === this.#moments.ownPlayer),
  )
  readonly topFindings: readonly Finding[] = $derived(
    this.player?.topFindings.flatMap((index) => this.result?.findings[index] ?? []) ?? [],
  )
  readonly findings: readonly Finding[] = $derived(
    this.result?.findings.filter(({ player }) => player === this.player?.slot) ?? [],
  )

  /** What the user last clicked in this player's review: a finding, the turning point, a strength or a scouting item. */
  readonly selected: object | null = $derived.by(() =>
    this.#playback?.slot === this.#moments.ownPlayer ? this.#playback.item : null,
  )

  readonly hasPlayedSelection: boolean = $derived.by(() => this.selected !== null && !!this.#playback?.hasPlayed)

  readonly #visibleScene = $derived.by(() => {
    const { clock, rules, isAnnotating, lessonStep } = this.#game
    const panel = isAnnotating && !lessonStep ? this.#scenePanel : this.#game.panel
    if (this.#playback?.panel !== panel || !this.selected || this.#moments.selected) return null
    const { scene } = this.#playback
    const marginFrames = SCENE_MARGIN_SECONDS * rules.framesPerSecond
    return clock.frame >= scene.frame - marginFrames && clock.frame <= scene.endFrame + marginFrames ? scene : null
  })
  readonly visibleNotes: readonly Note[] = $derived(convertMarksToNotes(this.#visibleScene?.marks ?? []))
  readonly visibleFinding: Finding | undefined = $derived(
    this.findings.find((finding) => this.#visibleScene && finding === this.selected),
  )

  constructor(game: GameSession, layers: Layers, moments: Moments) {
    this.#game = game
    this.#moments = moments
    const { analysisKey, stage, clock } = game
    const winnerTeam = $derived(game.entry.winnerTeam)
    $effect(() => {
      const request = { analysisKey, winnerTeam }
      const task = untrack(() =>
        startTask(
          (task) => service.getReview({ ...request, task }),
          () => undefined,
        ),
      )
      let isCurrent = true
      void task.result.catch(messages.reportError).then((review) => {
        if (!isCurrent) return
        this.result = review ?? null
        this.#firstLoad.resolve(undefined)
      })
      return () => {
        isCurrent = false
        task.cancel()
      }
    })
    $effect(() => {
      if (this.#pauseFrame === null || (clock.isPlaying && clock.frame < this.#pauseFrame)) return
      clock.isPlaying = false
      this.#pauseFrame = null
    })
    $effect(() => {
      if (!game.isAnnotating) this.#scenePanel = game.panel
      else if (game.lessonStep) this.#scenePanel = null
    })
    // The Notes tab compares a drawn route with a moment's move, for the same unit and departure.
    $effect(() => {
      const finding = game.panel === 'notes' ? this.visibleFinding : undefined
      const position = finding?.costlyMove?.went.waypoints.at(0)
      if (!finding || !position) return
      const { source } = game.overview
      untrack(() => moments.goToMoment({ ...finding, kind: 'costly-move', position, importance: 1, source }))
    })
    stage.addMarkProvider('labels', (viewport) => createNoteMarks(viewport, this.visibleNotes).shapes)
    layers.threatRequest.addProvider(() => this.#visibleScene?.marks.some(isPlannedPath) || null)
    layers.pathUnitType.addProvider(() => this.#visibleScene && (findPathUnit(game, this.#visibleScene) ?? null))
    layers.closeUp.addProvider(() => this.#visibleScene && { hidesUnits: false })
  }

  /** Selects `item`, points the camera at `scene` and plays it from its start to its end. */
  playScene(item: object, scene: ReviewScene): void {
    this.#showScene(item, scene, true)
  }

  /**
   * Shows the selected player's finding that starts at `frame`, by default the turning point, paused. Waits for the
   * review, and does nothing if the clock has moved meanwhile.
   */
  async showFinding(frame?: number): Promise<void> {
    const { clock } = this.#game
    const initialFrame = clock.frame
    await this.#firstLoad.promise
    const startFrame = frame ?? this.result?.turningPoint?.frame
    const finding = this.findings.find((candidate) => candidate.frame === startFrame)
    if (finding && clock.frame === initialFrame) this.#showScene(finding, finding, false)
  }

  #showScene(item: object, scene: ReviewScene, shouldPlay: boolean): void {
    const { clock, stage, rules, panel } = this.#game
    this.#moments.clearSelection()
    this.#game.lessonStep = null
    this.#playback = { item, scene, slot: this.#moments.ownPlayer, panel, hasPlayed: shouldPlay }
    this.#pauseFrame = scene.endFrame + RUN_OUT_SECONDS * rules.framesPerSecond
    clock.seek(scene.frame)
    clock.isPlaying = shouldPlay
    stage.flyToPoints(listMarkPoints(scene.marks), SCENE_MARGIN_PIXELS)
  }
}

/** Returns undefined for a map, which has no review. */
export const findReview = ({ info, features }: GameSession): GameReview | undefined =>
  info.frames > 0 ? features.get(GameReview) : undefined
