import type { LegendEntry } from '../../src-main/presentation/color-scales/legend.ts'
import { LABEL_BACKGROUND_COLOR } from '../../src-main/presentation/display-list/colors.ts'
import { createText, type Shape } from '../../src-main/presentation/display-list/shapes.ts'
import type { Viewport } from '../../src-main/presentation/display-list/viewport.ts'
import {
  createSelectionMark,
  createTrajectoryMarks,
  createUncertaintyMarks,
  getElevation,
  getMarkerRadius,
} from '../../src-main/presentation/marks/unit-marks.ts'
import type { Pixel, UnitHistory } from '../../src-preload/contract/index.ts'
import { getCollisionBox, COMPLETED } from '../../src-preload/contract/shared-values.ts'
import { createLatestRequest, type LatestRequest } from '../app/latest-request.svelte.ts'
import { service } from '../app/service.ts'
import { addShortcuts } from '../app/shortcuts.svelte.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import type { Pointer } from '../map/stage.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText, formatName } from '../ui/format-text.ts'
import { isBuilding, UnitDisplay } from './unit-display.svelte.ts'
import type { VisibleUnit } from './visible-units.ts'

const TRAJECTORY_SECONDS = 90

/** Handles the selection of the units that `display` draws. */
export class Units {
  /** A snapshot of the selected unit from the time of selection. */
  selected = $state.raw<VisibleUnit | null>(null)

  readonly #game: GameSession
  readonly #layers: Layers
  readonly #historyRequest: LatestRequest<UnitHistory>
  readonly display: UnitDisplay
  readonly #hovered = $derived.by(() =>
    this.#game.isInspecting && this.#game.stage.pointer ? this.#findUnitAtPointer(this.#game.stage.pointer) : undefined,
  )

  constructor(game: GameSession, layers: Layers) {
    this.#layers = layers
    this.#game = game
    this.#historyRequest = createLatestRequest(
      () => this.selected && { analysisKey: game.analysisKey, unit: this.selected.unit },
      service.getUnitHistory,
    )
    this.display = new UnitDisplay(game, layers)
    const { stage } = game
    stage.addMarkProvider('routes', () => this.#createTrajectoryMarks())
    stage.addMarkProvider('labels', (viewport) => this.#createHighlightMarks(viewport))
    stage.addLegendProvider(() => this.#createLegend())
    stage.addToolProvider(() =>
      this.#game.isInspecting
        ? { cursor: this.#hovered && 'pointer', onClick: (pointer) => this.#selectUnit(pointer) }
        : null,
    )
    addShortcuts(formatText('label.panels'), [
      {
        keys: 'Escape',
        label: formatText('unitCard.deselect'),
        run: () => this.selected !== null && (this.selected = null),
      },
    ])
  }

  get visible(): readonly VisibleUnit[] {
    return this.display.visible
  }

  /** The selected unit's state at the current frame, or undefined if it is not visible. */
  get selectedNow(): VisibleUnit | undefined {
    return this.selected ? this.visible.find(({ unit }) => unit === this.selected?.unit) : undefined
  }

  get selectedHistory(): UnitHistory | null {
    return this.#historyRequest.isPending ? null : this.#historyRequest.value
  }

  #findUnitAtPointer(pointer: Pointer): VisibleUnit | undefined {
    const [x, y] = pointer.position
    const isUnderPointer = (unit: VisibleUnit): boolean => {
      if (!isBuilding(unit) || getElevation(unit))
        return (
          pointer.getScreenDistance(unit.position, getElevation(unit)) <= getMarkerRadius(unit.type, pointer.scale) + 2
        )
      const { left, top, right, bottom } = getCollisionBox(unit.type, unit.position)
      return x >= left && x <= right && y >= top && y <= bottom
    }
    const hitUnits = this.visible.filter(isUnderPointer)
    return hitUnits.findLast((unit) => !isBuilding(unit)) ?? hitUnits.at(0)
  }

  #selectUnit(pointer: Pointer): boolean {
    const previousSelection = this.selected
    this.selected = this.#findUnitAtPointer(pointer) ?? null
    return this.selected !== null || previousSelection !== null
  }

  #createLegend(): LegendEntry[] {
    const kinds = this.#game.players.map(({ color, name }) => [color, name] as const)
    return this.visible.length > 0
      ? [{ title: formatText('label.units'), source: this.#game.overview.source, kinds }]
      : []
  }

  #createTrajectoryMarks(): Shape[] {
    const { selectedHistory, selectedNow, selected } = this
    if (!selectedHistory || !selected) return []
    const [{ view }, { rules }] = [this.#layers, this.#game]
    const currentFrame = view?.units.frame ?? 0
    const getTrajectoryPoints = (startFrame: number, endFrame: number): Pixel[] =>
      selectedHistory.trajectory
        .filter(({ frame }) => frame > startFrame && frame <= endFrame)
        .map(({ position }) => position)
    const windowFrames = TRAJECTORY_SECONDS * rules.framesPerSecond
    const currentPoints = selectedNow ? [selectedNow.position] : []
    return createTrajectoryMarks(selected.color, {
      past: [...getTrajectoryPoints(currentFrame - windowFrames, currentFrame), ...currentPoints],
      future: [...currentPoints, ...getTrajectoryPoints(currentFrame, currentFrame + windowFrames / 3)],
      observations: selectedHistory.evidence.flatMap(({ frame, position }) =>
        position && frame <= currentFrame && frame > currentFrame - windowFrames ? [position] : [],
      ),
    })
  }

  #createHighlightMarks(viewport: Viewport): Shape[] {
    const [hovered, { selectedNow }] = [this.#hovered, this]
    const selectionMarks = selectedNow
      ? [...createUncertaintyMarks(selectedNow), createSelectionMark(viewport, selectedNow)]
      : []
    if (!hovered) return selectionMarks
    const { type, position, flags, lastSeenFrame } = hovered
    const statusSuffix =
      lastSeenFrame !== undefined
        ? formatText('unitCard.lastSeenTime', { time: this.#game.formatTime(lastSeenFrame) })
        : flags & COMPLETED
          ? ''
          : formatText('unitCard.unfinished')
    const style = { background: LABEL_BACKGROUND_COLOR, offsetY: -24, elevation: getElevation(hovered) }
    return [
      ...selectionMarks,
      ...createUncertaintyMarks(hovered),
      createText(position, `${formatName(type.label)}${statusSuffix}`, style),
    ]
  }
}
