import { prefersReducedMotion } from 'svelte/motion'
import type { Shape } from '../../src-main/presentation/display-list/shapes.ts'
import type { Viewport } from '../../src-main/presentation/display-list/viewport.ts'
import { createArmyMarks, groupArmies } from '../../src-main/presentation/marks/army-marks.ts'
import { createEventMarks, createShotMarks, DEATH_MARK_SECONDS } from '../../src-main/presentation/marks/event-marks.ts'
import { createStatusMarks } from '../../src-main/presentation/marks/status-marks.ts'
import {
  compareDrawOrder,
  createBuildingIconMarks,
  createBuildingNameMarks,
  createUnitMarks,
  getElevation,
} from '../../src-main/presentation/marks/unit-marks.ts'
import { getCollisionBox, hasTrait, isArmy } from '../../src-preload/contract/shared-values.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import type { Solid } from '../scene/solid.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { createNeutralSolid, createUnitSolids, createWreckSolid, getModelHeight } from './unit-solids.ts'
import { getVisibleEvents, getVisibleUnits, listAttacks, type VisibleUnit } from './visible-units.ts'

/** Below this many CSS pixels per map pixel, icons are easier to tell apart than models. */
const MIN_MODEL_SCALE = 0.5

export const isBuilding = ({ type }: VisibleUnit): boolean => hasTrait(type, 'building')

/** Draws the units and events of the current frame, at the level of detail that the zoom and the machine allow. */
export class UnitDisplay {
  hasArmyMarkers = $state(true)

  /** Mirrors the media query, which a draw would otherwise subscribe to anew in each frame. */
  #isAnimated = $state(false)
  readonly #game: GameSession
  readonly #layers: Layers
  readonly #view = $derived.by(() =>
    this.#layers.units && !this.#layers.areUnitsSuppressed ? (this.#layers.displayed?.interpolatedView ?? null) : null,
  )
  readonly visible: readonly VisibleUnit[] = $derived.by(() =>
    this.#view ? getVisibleUnits(this.#game, this.#view).sort(compareDrawOrder) : [],
  )
  readonly #buildings = $derived(this.visible.filter(isBuilding))
  readonly #mobileUnits = $derived(this.visible.filter((unit) => !isBuilding(unit)))
  readonly #events = $derived.by(() => (this.#view ? getVisibleEvents(this.#game, this.#view) : []))
  readonly #deaths = $derived(this.#events.filter(({ kind }) => kind === 'death'))
  readonly #attacks = $derived(listAttacks(this.visible))
  readonly #armies = $derived.by(() =>
    groupArmies(this.#game.rules, [...this.#mobileUnits.filter(({ type }) => isArmy(type)), ...this.#deaths]),
  )
  readonly #hasUnitModels = $derived.by(() => {
    const { scale, quality } = this.#game.stage
    return !this.#layers.flat && quality.hasUnitModels && scale >= MIN_MODEL_SCALE
  })

  constructor(game: GameSession, layers: Layers) {
    this.#game = game
    this.#layers = layers
    $effect.pre(() => void (this.#isAnimated = !prefersReducedMotion.current))
    const { stage, overview } = game
    const neutralSolids = overview.terrain.map.neutrals.map((neutral) =>
      createNeutralSolid(game.rules.units[neutral.type], neutral),
    )
    stage.addSolidProvider(() => {
      const { removedIndexes = [], spawned = [] } = layers.view?.neutrals ?? {}
      const rubbleSolids = spawned.map((neutral) =>
        createNeutralSolid(game.rules.units[neutral.type], { ...neutral, resources: 0 }),
      )
      return [...neutralSolids.filter((_, index) => !removedIndexes.includes(index)), ...rubbleSolids]
    })
    stage.addSolidProvider(() => this.#createSolids())
    stage.addMarkProvider('units', (viewport) => this.#createMarks(viewport))
    stage.addMarkProvider('armies', (viewport, getLayerShapes) => {
      if (!this.hasArmyMarkers) return []
      const labelBoxes = getLayerShapes('labels')
        .concat(getLayerShapes('notes'))
        .filter((shape) => shape.kind === 'screenBox')
        .map(({ box }) => box)
      return createArmyMarks(viewport, this.#armies, {
        scale: stage.scale,
        isEstimated: overview.source === 'estimated',
        labelBoxes,
      })
    })
  }

  #createSolids(): Solid[] {
    const solids = createUnitSolids(this.visible, this.#hasUnitModels)
    if (!this.#hasUnitModels) return solids
    const wrecks = this.#deaths.filter(({ ageSeconds }) => ageSeconds < DEATH_MARK_SECONDS)
    return [...solids, ...wrecks.map(createWreckSolid)]
  }

  /** An estimated position can be inside a building, whose model would hide the unit. */
  #listUnitsInsideBuildings(): VisibleUnit[] {
    const boxes = this.#buildings
      .filter((building) => !getElevation(building) && !hasTrait(building.type, 'underfoot'))
      .map(({ type, position }) => getCollisionBox(type, position))
    return this.#mobileUnits.filter((unit) => {
      const [x, y] = unit.position
      const isInside = (box: (typeof boxes)[number]): boolean =>
        x > box.left && x < box.right && y > box.top && y < box.bottom
      return isArmy(unit.type) && !getElevation(unit) && boxes.some(isInside)
    })
  }

  #createMarks(viewport: Viewport): Shape[] {
    const [hasUnitModels, isAnimated] = [this.#hasUnitModels, this.#isAnimated]
    return [
      ...createBuildingIconMarks(viewport, hasUnitModels ? [] : this.#buildings.filter(getElevation)),
      ...createBuildingNameMarks(viewport, this.#buildings),
      ...createEventMarks(viewport, this.#events, isAnimated),
      ...createUnitMarks(viewport, hasUnitModels ? this.#listUnitsInsideBuildings() : this.#mobileUnits),
      ...createShotMarks(viewport, this.#attacks, this.#view?.units.frame ?? 0, isAnimated),
      ...createStatusMarks(viewport, this.visible, (unit) =>
        hasUnitModels || isBuilding(unit) ? getModelHeight(unit) : null,
      ),
    ]
  }
}
