import { tick } from 'svelte'
import type { LegendEntry } from '../../src-main/presentation/color-scales/legend.ts'
import type { Shape } from '../../src-main/presentation/display-list/shapes.ts'
import { createRouteComparisonMarks, ROUTE_COLORS } from '../../src-main/presentation/marks/route-marks.ts'
import type { Moment, Pixel } from '../../src-preload/contract/index.ts'
import { messages } from '../app/messages.svelte.ts'
import { service, startTask } from '../app/service.ts'
import { addShortcuts } from '../app/shortcuts.svelte.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import { createRouteLegend } from '../routes/route-legend.ts'
import type { Routes } from '../routes/routes.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText, formatName } from '../ui/format-text.ts'
import { MOMENT_KINDS } from './moment-kinds.ts'

export type MomentFilter = 'all' | 'fights' | 'mistakes'

/** A selected moment stays visible for this long before its start and after its end. */
const SELECTION_MARGIN_SECONDS = 15

/** The game's detected moments, with filtering, selection and navigation. */
export class Moments {
  /** Null while detection is running. */
  all = $state.raw<readonly Moment[] | null>(null)
  filter = $state<MomentFilter>('all')

  readonly #game: GameSession
  readonly #layers: Layers
  readonly #routes: Routes

  #lastSelected = $state.raw<Moment | null>(null)
  /** The temporary viewpoint set for a mistake, and the function that restores the user's own. */
  #viewOverride = $state.raw<{
    readonly originalSlot: number | null
    readonly overrideSlot: number
    restoreView(): void
  } | null>(null)

  readonly filtered: readonly Moment[] = $derived(
    (this.all ?? []).filter(({ kind }) => {
      if (this.filter === 'fights') return kind === 'fight' || kind === 'drop' || kind === 'run-by'
      return this.filter === 'all' || MOMENT_KINDS[kind].isMistake
    }),
  )

  /** The last selected moment, while the clock is within `SELECTION_MARGIN_SECONDS` of it. */
  readonly selected: Moment | null = $derived.by(() => {
    const [moment, { clock, rules }] = [this.#lastSelected, this.#game]
    const marginFrames = SELECTION_MARGIN_SECONDS * rules.framesPerSecond
    return moment && clock.frame >= moment.frame - marginFrames && clock.frame <= moment.endFrame + marginFrames
      ? moment
      : null
  })

  constructor(game: GameSession, layers: Layers, routes: Routes) {
    this.#layers = layers
    this.#routes = routes
    this.#game = game
    const { analysisKey, stage } = game
    // The review shows first, so the request waits for a tick and follows the review's in the worker's queue.
    const task = tick().then(() =>
      game.info.frames > 0
        ? startTask(
            (task) => service.getMoments({ analysisKey, task }),
            () => undefined,
          )
        : null,
    )
    void task
      .then((startedTask) => startedTask?.result)
      .catch(messages.reportError)
      .then((moments) => (this.all = moments ?? []))
    $effect(() => () => void task.then((startedTask) => startedTask?.cancel()))
    routes.displayedMoment.addProvider(() => this.selected)
    stage.addMarkProvider('routes', () => this.#createMarks())
    stage.addLegendProvider(() => this.#createLegend())
    addShortcuts(formatText('label.time'), [
      { keys: '[', label: formatText('momentList.previousMoment'), run: () => this.goToAdjacentMoment(-1) },
      { keys: ']', label: formatText('momentList.nextMoment'), run: () => this.goToAdjacentMoment(1) },
    ])
  }

  /** The actual and suggested routes of the selected moment, if it is a costly move. */
  get selectedCostlyMove(): Moment['costlyMove'] {
    return this.selected?.costlyMove
  }

  /** The position to circle on the map: that of the selected moment, or the one that the displayed step saved. */
  get marker(): Pixel | null {
    if (this.#displayedMove || this.#layers.hasCloseUp) return null
    return this.selected?.position ?? this.#game.lessonStep?.marker ?? null
  }

  /** The slot of the player whom the user selected, even while another player's mistake overrides the viewpoint. */
  get ownPlayer(): number | null {
    const { player } = this.#game
    return this.#viewOverride?.overrideSlot === player ? this.#viewOverride.originalSlot : player
  }

  goToMoment(moment: Moment): void {
    const game = this.#game
    if (game.panel === 'review') game.panel = 'moments'
    const { costlyMove } = moment
    this.#lastSelected = moment
    game.clock.isPlaying = false
    game.clock.seek(moment.frame)
    if (this.#viewOverride?.overrideSlot === game.player) this.#viewOverride.restoreView()
    this.#viewOverride = null
    if (MOMENT_KINDS[moment.kind].isMistake) this.#overrideView(moment)
    if (!costlyMove) return game.stage.flyToPoints([moment.position])
    game.stage.flyToPoints([...costlyMove.went.waypoints, ...costlyMove.suggested.waypoints], 260)
  }

  clearSelection(): void {
    this.#lastSelected = null
  }

  goToAdjacentMoment(direction: 1 | -1): void {
    const { filtered, selected } = this
    const { frame } = this.#game.clock
    const index = selected ? filtered.indexOf(selected) : -1
    const nearestByTime =
      direction > 0
        ? filtered.find((moment) => moment.frame > frame)
        : filtered.findLast((moment) => moment.frame < frame)
    const next = index >= 0 ? filtered[index + direction] : nearestByTime
    if (next) this.goToMoment(next)
  }

  /**
   * Switches to the viewpoint of the player who made the mistake. For a costly move, also selects its unit type, which
   * the threat overlay is computed against.
   */
  #overrideView({ player, costlyMove }: Moment): void {
    const [game, layers, routes] = [this.#game, this.#layers, this.#routes]
    const originalSlot = game.player
    const [{ threatLayer }, { selectedUnit }] = [layers, routes]
    function restoreView(): void {
      game.player = originalSlot
      if (!costlyMove) return
      if (routes.selectedUnit === costlyMove.unit)
        [routes.selectedUnit, layers.threatLayer] = [selectedUnit, threatLayer]
    }
    this.#viewOverride = { originalSlot, overrideSlot: player, restoreView }
    game.player = player
    if (costlyMove) routes.unit = costlyMove.unit
  }

  /** The selected costly move, unless the user's own route replaces it on the map. */
  get #displayedMove(): Moment['costlyMove'] {
    return this.#routes.from ? undefined : this.selectedCostlyMove
  }

  #createMarks(): Shape[] {
    const [move, { marker }] = [this.#displayedMove, this]
    if (move) return createRouteComparisonMarks(move.suggested, move.went)
    if (!marker) return []
    const stroke = { color: '#fff', width: 1.5, dash: [2, 7], alpha: 0.9 }
    return [{ kind: 'circles', circles: [{ center: marker, radius: 220 }], stroke }]
  }

  #createLegend(): LegendEntry[] {
    const move = this.#displayedMove
    if (!move) return []
    return createRouteLegend(this.#game, formatName(this.#game.rules.units[move.unit].label), [
      { name: formatText('label.wayWent'), color: ROUTE_COLORS.short, isDashed: true, figures: move.went },
      { name: formatText('label.suggested'), color: ROUTE_COLORS.safe, figures: move.suggested },
    ])
  }
}
