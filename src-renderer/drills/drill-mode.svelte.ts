import type { Drill, DrillAttempt, GameDrill, Pixel } from '../../src-preload/contract/index.ts'
import { DRILL_MEMORY_HALF_LIFE_SECONDS, findUnitType } from '../../src-preload/contract/shared-values.ts'
import { app } from '../app/app.svelte.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import { Layers } from '../layers/layers.svelte.ts'
import { withThreatTarget } from '../layers/with-threat-target.ts'
import { lessons } from '../lessons/lessons.svelte.ts'
import { showView, waitForLayout } from '../lessons/presenter.ts'
import { captureView, restoreCamera, restoreView, type StepView } from '../lessons/step-view.ts'
import { profiles } from '../profile/profiles.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { Units } from '../units/units.svelte.ts'
import { DrillSession } from './drill-session.svelte.ts'
import { formatDrillPrompt } from './drill-text.ts'

const CAMERA_MARGIN_PIXELS = { route: 480, wall: 360, fight: 520, priority: 0 }

function listFocusPoints({ extent }: GameSession, drill: Drill): readonly Pixel[] {
  if (drill.kind === 'priority') return extent
  if (drill.kind === 'route') return drill.actual
  return drill.kind === 'wall' ? [drill.position] : [drill.from, drill.position]
}

/** Returns a view of only what the drill's player knew, without notes, routes or an overlay that hints at the answer. */
function createDrillView(game: GameSession, drill: Drill): StepView {
  const { frame, player, kind } = drill
  const view = withThreatTarget(captureView(game), 'unit' in drill ? findUnitType(game.rules, drill.unit) : undefined)
  return {
    ...view,
    frame,
    player,
    layers: {
      ...view.layers,
      ...{ overlay: 'none', known: true, activeThreat: true, threatMemory: true, units: true },
      memoryHalfLife: DRILL_MEMORY_HALF_LIFE_SECONDS,
      flat: view.layers.flat || kind === 'wall',
    },
    planning: { ...view.planning, from: null, to: null, via: [], zones: [], whatIf: [] },
    ...{ move: null, wall: null, marker: null, computedRoute: null, notes: [] },
  }
}

/** The drills of the open game, and the mode in which one of them replaces the side panel and the timeline. */
export class DrillMode {
  session = $state.raw<DrillSession | null>(null)

  readonly #game: GameSession
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- a cache of promises, which nothing reacts to
  readonly #drillsByRequest = new Map<string, Promise<readonly GameDrill[]>>()
  #savedState: (Pick<GameSession, 'panel' | 'lessonStep'> & { readonly view: StepView }) | null = null
  #disposeSession?: () => void

  constructor(game: GameSession) {
    this.#game = game
    $effect(() => () => this.#disposeSession?.())
    // The threat explains the result, so it appears with it.
    $effect(() => {
      const { session } = this
      if (session && 'unit' in session.drill) game.features.get(Layers).overlay = session.result ? 'threat' : 'none'
    })
  }

  listDrills(player: number): Promise<readonly GameDrill[]> {
    // The review, and so each `findingIndex`, depends on the winner, which the user can correct.
    const request = { analysisKey: this.#game.analysisKey, player, winnerTeam: this.#game.entry.winnerTeam }
    return this.#drillsByRequest.getOrInsertComputed(JSON.stringify(request), () =>
      service.listGameDrills(request).catch((error: unknown) => {
        if (app.game === this.#game) messages.reportError(error)
        return []
      }),
    )
  }

  /** Starts `drill`, or shows the result of `receivedAttempt` at it. */
  async startDrill(drill: Drill, receivedAttempt?: DrillAttempt): Promise<void> {
    const game = this.#game
    const currentView = captureView(game)
    this.#savedState ??= {
      view: { ...currentView, layers: { ...currentView.layers, overlay: game.features.get(Layers).selectedOverlay } },
      panel: game.panel,
      lessonStep: game.lessonStep,
    }
    profiles.closeProfile()
    game.features.get(Units).selected = null
    this.#disposeSession?.()
    this.#disposeSession = $effect.root(() => void (this.session = new DrillSession(game, drill, receivedAttempt)))
    await showView({ ...createDrillView(game, drill), camera: null })
    if (this.session?.drill !== drill) return
    // No tab has this name, so no other feature's map tool is active.
    game.panel = 'drill'
    game.stage.flyToPoints(listFocusPoints(game, drill), CAMERA_MARGIN_PIXELS[drill.kind])
  }

  /** Restores the view from before the drill. With `shouldPlay`, plays the game on from the drill's frame instead. */
  stopDrill(shouldPlay = false): void {
    const [game, savedState, session] = [this.#game, this.#savedState, this.session]
    if (!savedState || !session) return
    this.#disposeSession?.()
    this.session = this.#savedState = null
    const { view, panel, lessonStep } = savedState
    restoreView(game, shouldPlay ? { ...view, frame: session.drill.frame, player: session.drill.player } : view)
    // The camera's distance depends on the map's aspect ratio, which changes as the timeline returns.
    if (!shouldPlay) void waitForLayout().then(() => !this.session && restoreCamera(game, view, false))
    Object.assign(game, { panel, lessonStep })
    game.clock.isPlaying = shouldPlay
  }

  addToLesson(drill: Drill): void {
    const game = this.#game
    const caption = formatDrillPrompt(game.rules, drill)
    const marker = drill.kind === 'fight' ? drill.from : null
    if (lessons.addStep(game, { ...createDrillView(game, drill), id: crypto.randomUUID(), caption, marker, drill }))
      messages.showSuccess(formatText('drill.added', { number: lessons.stepIndex + 1 }))
  }
}

/** Opens the game `replayId` unless it is open, and starts `drill` in it. */
export async function openDrill(replayId: string, drill: Drill, receivedAttempt?: DrillAttempt): Promise<void> {
  const isOpen = app.game?.entry.id === replayId && !app.openProgress
  // Frame 0 shows nothing of the game before the drill's view hides what the player could not see.
  const game = isOpen ? app.game : await app.openGame(replayId)
  await game?.features.get(DrillMode).startDrill(drill, receivedAttempt)
}
