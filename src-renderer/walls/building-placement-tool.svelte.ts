import type { Building, Pixel, Tile, WallPlan } from '../../src-preload/contract/index.ts'
import { TILE_SIZE, toTile } from '../../src-preload/contract/shared-values.ts'
import { createLatestRequest, type LatestRequest } from '../app/latest-request.svelte.ts'
import { service } from '../app/service.ts'
import type { Drag, Pointer, Tool } from '../map/stage.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import type { Message } from '../../src-preload/contract/model.ts'
import { formatText } from '../ui/format-text.ts'
import { isSameBuilding, type WallDraft } from './wall-draft.svelte.ts'

/** The map tool that places, drags and removes the draft's buildings. */
export class BuildingPlacementTool {
  /** The building type that a click places; null if none is chosen. */
  activeType = $state<number | null>(null)

  readonly #game: GameSession
  readonly #getDraft: () => WallDraft
  readonly #getPlan: () => WallPlan | null
  readonly #placementError: LatestRequest<Message | null>
  readonly #hoveredIndex = $derived.by(() => this.#findBuildingIndex(this.#game.stage.pointer?.position))
  /** The building that a click at the pointer position would place. */
  readonly previewBuilding: Building | null = $derived.by(() => {
    const { stage } = this.#game
    if (!this.#getPlan() || this.activeType === null || this.#hoveredIndex >= 0 || !stage.pointer) return null
    return this.#createCenteredBuilding(this.activeType, stage.pointer.position)
  })

  /** `getPlan` returns the draft's buildings with any others in their way, or null while the draft is not being edited. */
  constructor(game: GameSession, getDraft: () => WallDraft, getPlan: () => WallPlan | null) {
    this.#getDraft = getDraft
    this.#getPlan = getPlan
    this.#game = game
    this.#placementError = createLatestRequest(() => {
      const [plan, candidate] = [getPlan(), this.previewBuilding]
      return plan && candidate && { analysisKey: game.analysisKey, ...plan, candidate }
    }, service.findPlacementError)
  }

  /** The reason that the game would reject `previewBuilding`, or null. */
  get placementError(): Message | null {
    return this.#placementError.value
  }

  get tool(): Tool {
    const draft = this.#getDraft()
    const { activeType } = this
    const placementHint =
      activeType === null ? formatText('wallPanel.chooseBuildingPlace') : formatText('wallPanel.clickPlace')
    return {
      hint:
        draft.buildings.length > 0 && activeType === null ? formatText('wallPanel.dragBuildingMove') : placementHint,
      cursor: this.#hoveredIndex >= 0 ? 'grab' : activeType === null ? undefined : 'copy',
      onPress: (pointer) => this.#startDrag(pointer),
      onClick: ({ position }) => {
        if (activeType === null) draft.selectedIndex = null
        else this.placeBuilding(activeType, position)
        return true
      },
      onRightClick: ({ position }) => {
        const index = this.#findBuildingIndex(position)
        if (index >= 0) draft.removeBuilding(index)
        else this.activeType = null
        return true
      },
    }
  }

  placeBuilding(type: number, center: Pixel): void {
    this.#getDraft().addBuilding(this.#createCenteredBuilding(type, center))
  }

  /** Moves the selected building by (dx, dy) tiles. Returns false if no building is selected. */
  moveSelected([dx, dy]: Tile): boolean {
    const draft = this.#getDraft()
    if (draft.selectedIndex === null) return false
    const { type, tile } = draft.buildings[draft.selectedIndex]
    draft.moveBuilding(draft.selectedIndex, this.#clampToMap(type, [tile[0] + dx, tile[1] + dy]))
    return true
  }

  #startDrag({ position }: Pointer): Drag | undefined {
    const draft = this.#getDraft()
    const index = this.#findBuildingIndex(position)
    if (index < 0) return
    draft.selectedIndex = index
    const original = draft.buildings[index]
    const dragId = crypto.randomUUID()
    let current = original
    return {
      onMove: (pointer) => {
        const [x, y] = original.tile.map(
          (coordinate, axis) => coordinate + Math.round((pointer.position[axis] - position[axis]) / TILE_SIZE),
        )
        const moved = this.#clampToMap(original.type, [x, y])
        // A keyboard command may have removed the building or undone the move during the drag.
        if (draft.buildings[index] !== current || isSameBuilding(moved, current)) return
        draft.moveBuilding(index, (current = moved), dragId)
      },
    }
  }

  #findBuildingIndex(position: Pixel | undefined): number {
    const { rules } = this.#game
    if (!position || !this.#getPlan()) return -1
    return this.#getDraft().buildings.findLastIndex(({ type, tile }) =>
      toTile(position).every(
        (coordinate, axis) => coordinate >= tile[axis] && coordinate < tile[axis] + rules.units[type].tiles[axis],
      ),
    )
  }

  #createCenteredBuilding(type: number, center: Pixel): Building {
    const [x, y] = this.#game.rules.units[type].tiles.map((size, axis) =>
      Math.round(center[axis] / TILE_SIZE - size / 2),
    )
    return this.#clampToMap(type, [x, y])
  }

  #clampToMap(type: number, [x, y]: Tile): Building {
    const { width, height } = this.#game.info.map
    const [widthInTiles, heightInTiles] = this.#game.rules.units[type].tiles
    return {
      type,
      tile: [Math.max(0, Math.min(x, width - widthInTiles)), Math.max(0, Math.min(y, height - heightInTiles))],
    }
  }
}
