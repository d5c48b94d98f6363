import { untrack } from 'svelte'
import type { LegendEntry } from '../../src-main/presentation/color-scales/legend.ts'
import { createFogLegend, createFogTint } from '../../src-main/presentation/color-scales/fog-tint.ts'
import { createCastLegend, type CastArea } from '../../src-main/presentation/marks/cast-marks.ts'
import { createOverlayLegend, createOverlayTint } from '../../src-main/presentation/color-scales/overlay-tints.ts'
import { TERRAIN_TINTS, type TerrainLayer } from '../../src-main/presentation/color-scales/terrain-tints.ts'
import type { LabeledTint, Tint } from '../../src-main/presentation/color-scales/tint.ts'
import { createChokeLegend } from '../../src-main/presentation/marks/terrain-marks.ts'
import type {
  FrameView,
  TerrainMesh,
  HeightMode,
  UnitType,
  Viewpoint,
  ViewQuery,
  WhatIfUnit,
} from '../../src-preload/contract/index.ts'
import {
  DEFAULT_DECAY,
  DEFAULT_MEMORY_HALF_LIFE_SECONDS,
  DEFAULT_MOMENTUM,
  getThreatLayer,
} from '../../src-preload/contract/shared-values.ts'
import { createLatestRequest, type LatestRequest } from '../app/latest-request.svelte.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import { addShortcuts } from '../app/shortcuts.svelte.ts'
import { ViewBuffer, type DisplayedView } from '../map/view-buffer.ts'
import { isAtWholeMapPose, getWholeMapPose } from '../map/whole-map.ts'
import { DEFAULT_TILT_RADIANS } from '../scene/camera-rig.ts'
import type { TintSlot } from '../scene/tint.ts'
import { ExtensionPoint } from '../session/extension-point.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { getNextCyclic } from '../ui/cycle.ts'

export const THREAT_LAYERS = ['ground', 'air', 'detection'] as const
export const INFLUENCE_LAYERS = ['general', 'ground', 'air'] as const
type Overlay = 'none' | 'threat' | 'influence'

/**
 * Layer visibility and settings, and the tints and legend derived from them. The public state fields share their names
 * with the keys of saved lesson steps and display settings.
 */
export class Layers {
  /** The overlay that the user chose. `overlay` is the displayed one. */
  selectedOverlay = $state<Overlay>('none')
  threatLayer = $state<(typeof THREAT_LAYERS)[number]>('ground')
  influenceLayer = $state<(typeof INFLUENCE_LAYERS)[number]>('general')
  decay = $state(DEFAULT_DECAY)
  momentum = $state(DEFAULT_MOMENTUM)
  frontLine = $state(true)

  known = $state(false)
  activeThreat = $state(true)
  threatMemory = $state(true)
  memoryHalfLife = $state(DEFAULT_MEMORY_HALF_LIFE_SECONDS)

  terrain = $state<TerrainLayer>('natural')
  relief = $state<HeightMode>('both')
  flat = $state(false)
  units = $state(true)
  chokes = $state(false)
  bases = $state(false)
  fog = $state(false)

  /** A tint that replaces the terrain layer. The overlay is drawn over it. */
  readonly terrainTintOverride = new ExtensionPoint<LabeledTint>()
  /** A tint that replaces the threat or influence overlay. */
  readonly overlayTintOverride = new ExtensionPoint<LabeledTint>()
  /** A close-up view, such as a wall, that suggestions and moment markers would obscure. */
  readonly closeUp = new ExtensionPoint<{ readonly hidesUnits: boolean; readonly hidesFog?: boolean }>()
  /** Provided while the map shows a route. The threat then appears if the user has selected no overlay. */
  readonly threatRequest = new ExtensionPoint<true>()
  /** The unit type that threat is computed against. */
  readonly threatTargetType = new ExtensionPoint<UnitType>()
  /** The unit type on a displayed path. It replaces `threatTargetType` and `threatLayer` while the threat is automatic. */
  readonly pathUnitType = new ExtensionPoint<UnitType>()
  readonly whatIfUnits = new ExtensionPoint<readonly WhatIfUnit[]>()

  readonly #game: GameSession
  /** A lesson step stores its own overlay. */
  readonly #isThreatRequested = $derived.by(() => this.threatRequest.value !== null && !this.#game.lessonStep)
  /** Set when the user selects an overlay during a request, until that request ends. */
  #isThreatRequestOverridden = $state(false)
  readonly #viewRequest: LatestRequest<FrameView>
  readonly #terrainMeshRequest: LatestRequest<TerrainMesh>
  readonly #viewBuffer = new ViewBuffer()
  /** What the map shows: while playing, a time between the two frame views around it. */
  readonly displayed: DisplayedView | null = $derived.by(() => {
    const view = this.#viewRequest.value
    return view && this.#viewBuffer.update(view, this.#game.clock)
  })
  /** The last frame view at or before the displayed time, which can lag briefly behind the clock. */
  readonly view: FrameView | null = $derived(this.displayed?.view ?? null)
  readonly #terrainTint = $derived.by(
    () =>
      this.terrainTintOverride.value ??
      (this.terrain === 'natural' ? null : TERRAIN_TINTS[this.terrain](this.#game.overview.terrain)),
  )
  #overlayLevels?: Uint8Array
  readonly #overlayTint = $derived.by(() => {
    const tint = this.view?.overlay ? createOverlayTint(this.view.overlay, this.#overlayLevels) : null
    this.#overlayLevels = tint?.levels
    return tint
  })
  readonly #fogTint = $derived.by(() =>
    this.view?.known && !this.closeUp.value?.hidesFog
      ? createFogTint(this.#game.overview.terrain.map, this.view.known.fog)
      : null,
  )
  readonly areUnitsSuppressed: boolean = $derived(this.closeUp.value?.hidesUnits ?? false)
  readonly hasCloseUp: boolean = $derived(this.closeUp.value !== null)
  readonly #overlayScale = $derived.by(() => this.view?.overlay?.scale)
  /** Undefined without gaps, so that the legend is not rebuilt on every frame. */
  readonly #overlayGaps = $derived.by(() => (this.view?.overlay?.gaps.length ? this.view.overlay.gaps : undefined))
  /** Joined, so that the legend is rebuilt only when a spell starts or ends. */
  readonly #spellList = $derived.by(() =>
    this.casts
      .map(({ spell }) => spell)
      .sort()
      .join(),
  )
  readonly #hasFog = $derived(this.#fogTint !== null)
  readonly #threatTarget = $derived.by(() => this.view?.target ?? null)

  constructor(game: GameSession) {
    this.#game = game
    this.bases = game.players.length === 0
    Object.assign(this, game.overview.displaySettings)
    this.#persistDisplaySettings()
    $effect(() => {
      if (!this.#isThreatRequested) this.#isThreatRequestOverridden = false
    })
    this.#terrainMeshRequest = createLatestRequest(
      () => (this.relief === 'both' ? null : { analysisKey: game.analysisKey, mode: this.relief }),
      service.getTerrainMesh,
    )
    $effect(() => {
      const { flat } = this
      untrack(() => this.#tiltCamera(flat))
    })
    this.#viewRequest = createLatestRequest(() => {
      const { viewpoint } = this
      const hasThreatSources = game.players.length > 0 || Boolean(viewpoint.whatIf?.length)
      const overlay = hasThreatSources ? this.#createOverlayQuery() : null
      return { analysisKey: game.analysisKey, viewpoint, overlay, fog: this.fog }
    }, service.getFrameView)

    const terrainLayers = ['natural', ...Object.keys(TERRAIN_TINTS)] as TerrainLayer[]
    addShortcuts(formatText('label.layers'), [
      { keys: '1', label: formatText('layers.noOverlay'), run: () => (this.overlay = 'none') },
      { keys: '2', label: formatText('label.threat'), run: () => (this.overlay = 'threat') },
      { keys: '3', label: formatText('label.influence'), run: () => (this.overlay = 'influence') },
      { keys: 'G', label: formatText('layers.groundAirOther'), run: () => this.#cycleOverlayLayer() },
      { keys: 'K', label: formatText('layers.whatPlayerKnew'), run: () => void (this.known = !this.known) },
      { keys: 'X', label: formatText('vision.fogOfWar'), run: () => void (this.fog = !this.fog) },
      {
        keys: 'L',
        label: formatText('layers.nextTerrainLayer'),
        run: () => (this.terrain = getNextCyclic(terrainLayers, this.terrain)),
      },
      {
        keys: 'H',
        label: formatText('layers.nextRelief'),
        run: () => (this.relief = getNextCyclic(['both', 'level', 'altitude'], this.relief)),
      },
      { keys: 'T', label: formatText('label.topDownView'), run: () => void (this.flat = !this.flat) },
      { keys: 'C', label: formatText('label.chokes'), run: () => void (this.chokes = !this.chokes) },
      { keys: 'B', label: formatText('layers.bases'), run: () => void (this.bases = !this.bases) },
      { keys: 'U', label: formatText('label.units'), run: () => void (this.units = !this.units) },
    ])
  }

  get overlay(): Overlay {
    const isAutomatic = this.selectedOverlay === 'none' && this.#isThreatRequested && !this.#isThreatRequestOverridden
    return isAutomatic ? 'threat' : this.selectedOverlay
  }

  set overlay(overlay: Overlay) {
    this.selectedOverlay = overlay
    this.#isThreatRequestOverridden = untrack(() => this.#isThreatRequested)
  }

  get casts(): readonly CastArea[] {
    return this.units && !this.areUnitsSuppressed ? (this.view?.casts ?? []) : []
  }

  get isViewStale(): boolean {
    return this.view !== null && this.view.units.frame !== this.#game.clock.frame
  }

  get viewpoint(): Viewpoint {
    const { player, clock } = this.#game
    const baseViewpoint = { frame: clock.frame, player, whatIf: this.whatIfUnits.value ?? [] }
    if (!this.known) return baseViewpoint
    return {
      ...baseViewpoint,
      view: 'known',
      active: this.activeThreat,
      memory: this.threatMemory,
      memoryHalfLife: this.memoryHalfLife,
    }
  }

  get terrainMesh(): TerrainMesh {
    return this.#terrainMeshRequest.value ?? this.#game.overview.appearance.mesh
  }

  get tints(): Record<TintSlot, Tint | null> {
    return {
      terrain: this.#terrainTint?.tint ?? null,
      fog: this.areUnitsSuppressed ? null : this.#fogTint,
      overlay: this.overlayTintOverride.value?.tint ?? this.#overlayTint,
    }
  }

  get legend(): LegendEntry[] {
    const { player, overview, rules } = this.#game
    const overlay =
      this.overlayTintOverride.value?.legend ??
      (this.#overlayScale &&
        createOverlayLegend(this.#overlayScale, {
          playerName: this.#game.findPlayer(player)?.name,
          targetLabel: rules.units[this.#threatTarget ?? 0].label,
          isKnownView: this.known,
          gaps: this.#overlayGaps,
          source: this.#game.players.length > 0 ? overview.source : undefined,
        }))
    const viewer = this.#hasFog && !this.areUnitsSuppressed ? this.#game.findPlayer(player) : undefined
    const fog = viewer && createFogLegend(viewer.name, overview.source)
    const spells = createCastLegend(this.#spellList.split(',').filter(Boolean) as CastArea['spell'][])
    return [this.#terrainTint?.legend, overlay, fog, ...spells, this.chokes ? createChokeLegend() : undefined].filter(
      (entry) => entry !== undefined,
    )
  }

  /**
   * Returns the overlay query for the current settings, or null for no overlay. `threatTargetType` is
   * used only if it matches the threat layer.
   */
  #createOverlayQuery(): ViewQuery['overlay'] {
    const { overlay, threatLayer, influenceLayer, decay, momentum } = this
    if (this.overlayTintOverride.value) return null
    if (overlay === 'influence') return { kind: 'influence', layer: influenceLayer, decay, momentum }
    const pathUnit = this.pathUnitType.value
    if (pathUnit && overlay !== this.selectedOverlay)
      return { kind: 'threat', layer: getThreatLayer(pathUnit), unit: pathUnit.id }
    const unit = this.threatTargetType.value
    const matchesLayer = unit && (threatLayer === 'detection' || threatLayer === getThreatLayer(unit))
    return overlay === 'threat'
      ? { kind: 'threat', layer: threatLayer, unit: matchesLayer ? unit.id : undefined }
      : null
  }

  #tiltCamera(flat: boolean): void {
    const {
      stage: { camera },
      extent,
    } = this.#game
    if (!camera || flat === camera.pose.tilt < 0.01) return
    if (isAtWholeMapPose(camera, extent, !flat)) camera.flyTo(getWholeMapPose(camera, extent, flat))
    else camera.flyTo(flat ? { tilt: 0, turn: 0 } : { tilt: DEFAULT_TILT_RADIANS })
  }

  #persistDisplaySettings(): void {
    let isFirstRun = true
    $effect(() => {
      const { selectedOverlay: overlay, decay, momentum, frontLine, memoryHalfLife, relief, flat } = this
      const displaySettings = { overlay, decay, momentum, frontLine, memoryHalfLife, relief, flat }
      // Settings applied by a lesson step are the author's, so they are not saved as the user's.
      if (!isFirstRun && !untrack(() => this.#game.lessonStep))
        service.saveDisplaySettings(displaySettings).catch(messages.reportError)
      isFirstRun = false
    })
  }

  #cycleOverlayLayer(): void {
    if (this.overlay === 'influence') this.influenceLayer = getNextCyclic(INFLUENCE_LAYERS, this.influenceLayer)
    else this.threatLayer = getNextCyclic(THREAT_LAYERS, this.threatLayer)
  }
}
