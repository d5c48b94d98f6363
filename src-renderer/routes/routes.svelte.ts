import { untrack } from 'svelte'
import type {
  DepartureChart,
  Moment,
  Pixel,
  Planner,
  Route,
  RouteQuery,
  RouteSuggestion,
  UnitType,
  Viewpoint,
  WhatIfUnit,
  Zone,
} from '../../src-preload/contract/index.ts'
import {
  areEnemies,
  DEFAULT_CAUTION,
  hasTrait,
  canPlanRoutes,
  isArmy,
  getDefaultTargetType,
  getThreatLayer,
} from '../../src-preload/contract/shared-values.ts'
import { saveFile } from '../app/files.ts'
import { createLatestRequest, type LatestRequest } from '../app/latest-request.svelte.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import { addShortcuts } from '../app/shortcuts.svelte.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import { ExtensionPoint } from '../session/extension-point.svelte.ts'
import { capture } from '../map/capture.svelte.ts'
import { viewMode } from '../observer/view-mode.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { RouteDeparture } from './route-departure.svelte.ts'
import { RouteHistory } from './route-history.svelte.ts'

export type RouteMode = 'ends' | 'via' | 'zone' | 'whatIf'

/**
 * The user's route query and its results, and the army's suggested route while there is no query. The query fields
 * share their names with the keys of saved lesson steps.
 */
export class Routes {
  from = $state.raw<Pixel | null>(null)
  to = $state.raw<Pixel | null>(null)
  via = $state.raw<readonly Pixel[]>([])
  zones = $state.raw<readonly Zone[]>([])
  whatIf = $state.raw<readonly WhatIfUnit[]>([])
  mode = $state<RouteMode>('ends')

  planner = $state<Exclude<Planner, 'shortest'>>('safest')
  caution = $state(DEFAULT_CAUTION)
  influence = $state<NonNullable<RouteQuery['influence']>>('ignore')
  goalToFriendly = $state(false)
  alternatives = $state(false)
  isSuggestionEnabled = $state(true)
  selectedUnit = $state<number | null>(null)
  /** The types of the other units that travel with `unit`. */
  group = $state.raw<readonly number[]>([])

  readonly history: RouteHistory
  readonly departure: RouteDeparture
  readonly routableTypes: readonly UnitType[]
  readonly armedTypes: readonly UnitType[]
  whatIfType: number
  /** The moment that the map shows. A costly move's routes replace the suggestion. */
  readonly displayedMoment = new ExtensionPoint<Moment>()
  /** Provided outside the Route tab by a feature that compares its own routes with the suggestion. */
  readonly comparisonRequest = new ExtensionPoint<true>()

  readonly #game: GameSession
  readonly #layers: Layers
  readonly #routeRequest: LatestRequest<Route[]>
  readonly #suggestionRequest: LatestRequest<RouteSuggestion | null>
  readonly #chartRequest: LatestRequest<DepartureChart>
  /** As text, so that the query does not change on each frame while playback holds the departure. */
  readonly #viewpointJson: string

  #previousPanel: GameSession['panel'] | null = null

  constructor(game: GameSession, layers: Layers) {
    const { analysisKey, rules } = game
    this.#layers = layers
    this.#game = game
    this.history = new RouteHistory(this)
    this.departure = new RouteDeparture(game, () =>
      Math.max(this.safeRoute?.frames ?? 0, this.shortestRoute?.frames ?? 0),
    )
    this.#viewpointJson = $derived(JSON.stringify({ ...layers.viewpoint, frame: this.departure.frame }))
    const playableTypes = rules.units.filter((type) => hasTrait(type, 'playable'))
    this.routableTypes = playableTypes.filter(
      (type) =>
        type.speed > 0 &&
        canPlanRoutes(game.overview.terrain.map, type) &&
        (isArmy(type) || hasTrait(type, 'worker') || hasTrait(type, 'transport')),
    )
    this.armedTypes = playableTypes.filter((type) => type.groundWeapon ?? type.airWeapon)
    this.whatIfType = $derived(this.#findLongestRangeDefense().id)

    this.#routeRequest = createLatestRequest(() => {
      const { query } = this
      return (
        query && {
          analysisKey,
          queries: [
            query,
            { ...query, planner: 'shortest' as const, alternatives: 0, influence: undefined, goalToFriendly: false },
          ],
        }
      )
    }, service.planRoutes)
    this.#chartRequest = createLatestRequest(() => {
      const { query } = this
      return query && game.player !== null && game.panel === 'route' ? { analysisKey, ...query } : null
    }, service.planDepartures)
    const hasArmy = $derived.by(() => {
      const units = layers.view?.units
      return units?.type.some((type, row) => units.owner[row] === game.player && isArmy(rules.units[type])) ?? false
    })
    this.#suggestionRequest = createLatestRequest(() => {
      const needsSuggestion =
        this.isSuggestionEnabled &&
        (game.panel === 'route' || this.comparisonRequest.value) &&
        !this.from &&
        hasArmy &&
        !this.displayedMoment.value?.costlyMove &&
        !game.lessonStep &&
        // Viewers of a stream or a video see only the routes that were asked for.
        !viewMode.isFullScreen &&
        !capture.size
      return needsSuggestion && !layers.hasCloseUp
        ? { analysisKey, viewpoint: layers.viewpoint, caution: this.caution }
        : null
    }, service.suggestRoute)
    // Prepares the planner while the user chooses the endpoints.
    $effect(() => {
      if (game.panel !== 'route') return
      untrack(
        () =>
          this.from ??
          service
            .prepareRoutes({ analysisKey, unit: this.unit, viewpoint: layers.viewpoint })
            .catch(messages.reportError),
      )
    })

    $effect(() => void (game.panel !== 'route' && (this.#previousPanel = null)))

    layers.threatTargetType.addProvider(() => rules.units[this.unit])
    layers.whatIfUnits.addProvider(() => this.whatIf)
    const createModeAction = (mode: RouteMode) => (): void => {
      game.panel = 'route'
      this.mode = mode
    }
    const createHistoryAction = (action: 'undo' | 'redo') => (): boolean => {
      if (!this.history.edits[action === 'undo' ? 'canUndo' : 'canRedo']) return false
      game.panel = 'route'
      this.history[action]()
      return true
    }
    addShortcuts(formatText('label.route'), [
      { keys: 'Mod+Z', label: formatText('label.undo'), run: createHistoryAction('undo') },
      { keys: 'Mod+Shift+Z', label: formatText('label.redo'), run: createHistoryAction('redo') },
      { keys: 'Mod+Y', label: formatText('label.redo'), run: createHistoryAction('redo') },
      { keys: 'Shift+R', label: formatText('routePanel.placeStartGoal'), run: createModeAction('ends') },
      { keys: 'Shift+V', label: formatText('routePanel.addViaPoints'), run: createModeAction('via') },
      { keys: 'Shift+Z', label: formatText('routePanel.paintNoGoZones'), run: createModeAction('zone') },
      { keys: 'Shift+E', label: formatText('routePanel.placeWhatIfEnemies'), run: createModeAction('whatIf') },
      { keys: 'Mod+E', label: formatText('routePanel.exportTheRoute'), run: this.exportRoute },
      {
        keys: 'Escape',
        label: formatText('routePanel.clearTheRoute'),
        run: () => !this.isEmpty && this.#clearAndReturn(),
      },
    ])
  }

  /**
   * The unit type to plan for. Defaults to the basic combat unit of the player's race, or its transport on a
   * placeholder map, where only air routes exist.
   */
  get unit(): number {
    const { rules, player, overview } = this.#game
    const layer = overview.terrain.map.isPlaceholder ? 'air' : 'ground'
    return this.selectedUnit ?? getDefaultTargetType(rules, this.#game.findPlayer(player)?.race ?? 'Terran', layer).id
  }

  set unit(id: number) {
    this.selectedUnit = id
    this.group = []
    this.#layers.threatLayer = getThreatLayer(this.#game.rules.units[id])
  }

  /** The unit type of a new drawn route: the selected one, or else that on the path of the displayed mistake. */
  get typeForDrawing(): UnitType {
    const { rules, overview } = this.#game
    const pathType = this.selectedUnit === null && this.#layers.pathUnitType.value
    return pathType && canPlanRoutes(overview.terrain.map, pathType) ? pathType : rules.units[this.unit]
  }

  get query(): RouteQuery | null {
    const { from, to, via, unit, planner, caution, influence, goalToFriendly, zones, alternatives } = this
    if (!from || !to) return null
    const { decay, momentum } = this.#layers
    return {
      from,
      to,
      via,
      unit,
      planner,
      group: this.group,
      viewpoint: JSON.parse(this.#viewpointJson) as Viewpoint,
      caution,
      influence,
      decay,
      momentum,
      goalToFriendly,
      doNotEnter: zones,
      alternatives: alternatives ? 3 : 0,
    }
  }

  get safeRoute(): Route | null {
    return this.#routeRequest.value?.[0] ?? null
  }

  get shortestRoute(): Route | null {
    return this.#routeRequest.value?.[1] ?? null
  }

  get departureChart(): DepartureChart | null {
    return this.#chartRequest.value
  }

  get suggestion(): RouteSuggestion | null {
    return this.#suggestionRequest.value
  }

  get isEmpty(): boolean {
    return !this.from && this.zones.length + this.whatIf.length === 0
  }

  /** Plans for units of these `types` together. The damage is that of the first. */
  setArmy([unit, ...group]: readonly number[]): void {
    this.unit = unit
    this.group = group
  }

  /** Switches to the Route tab after a click on the map. Escape then returns to the previous tab. */
  activatePanel(): void {
    this.#previousPanel = this.#game.panel
    this.#game.panel = 'route'
    this.mode = 'ends'
  }

  clear(): void {
    this.from = this.to = null
    this.via = this.zones = this.whatIf = this.group = []
    this.mode = 'ends'
  }

  readonly exportRoute = (): void => {
    const { query } = this
    if (!query) return
    const game = this.#game
    service
      .exportRoute({ analysisKey: game.analysisKey, query })
      .then((text) => saveFile(game.getExportFileName('-route.json'), text), messages.reportError)
  }

  #clearAndReturn(): void {
    this.clear()
    if (this.#previousPanel) this.#game.panel = this.#previousPanel
  }

  /**
   * Returns the enemy race's stationary unit type with the longest ground range: a siege tank, sunken colony or photon
   * cannon.
   */
  #findLongestRangeDefense(): UnitType {
    const ownPlayer = this.#game.findPlayer(this.#game.player)
    const race = this.#game.players.find((player) => ownPlayer && areEnemies(ownPlayer, player))?.race ?? 'Terran'
    const getStaticRange = (type: UnitType): number =>
      type.race === race && type.speed === 0 ? (type.groundWeapon?.maxRange ?? 0) : 0
    return this.armedTypes.reduce((best, type) => (getStaticRange(type) > getStaticRange(best) ? type : best))
  }
}
