import type { Building, LeakFix } from '../../src-preload/contract/index.ts'
import { UndoHistory, type Edit } from '../notes/undo-history.svelte.ts'

export const isSameBuilding = (a: Building, b: Building): boolean => a.type === b.type && `${a.tile}` === `${b.tile}`

/** The buildings that the user has placed for one start, with undo history. */
export class WallDraft {
  buildings = $state.raw<readonly Building[]>([])
  /** The index of the building that keyboard commands act on. */
  selectedIndex = $state<number | null>(null)
  /** The number of times that `loadBuildings` has loaded a non-empty list. */
  loadCount = $state(0)
  readonly #history = new UndoHistory<readonly Building[]>()

  get canUndo(): boolean {
    return this.#history.canUndo
  }

  loadBuildings(buildings: readonly Building[]): void {
    this.#replaceBuildings(buildings)
    if (buildings.length > 0) this.loadCount++
  }

  addBuilding(building: Building): void {
    this.#replaceBuildings([...this.buildings, building], this.buildings.length)
  }

  /** Consecutive moves with the same `dragId` form one undo step. */
  moveBuilding(index: number, movedBuilding: Building, dragId?: string): void {
    this.#replaceBuildings(this.buildings.with(index, movedBuilding), index, dragId)
  }

  removeBuilding(index: number): void {
    this.#replaceBuildings(this.buildings.toSpliced(index, 1))
  }

  applyFix({ changes }: LeakFix): void {
    const findChange = (existingBuilding: Building): LeakFix['changes'][number] | undefined =>
      changes.find(({ replaced }) => replaced && isSameBuilding(existingBuilding, replaced))
    const addedChanges = changes.filter((change) => !this.buildings.some((building) => findChange(building) === change))
    this.#replaceBuildings([
      ...this.buildings.map((building) => findChange(building)?.building ?? building),
      ...addedChanges.map(({ building }) => building),
    ])
  }

  readonly undo = (): void => this.#applyEdit(this.#history.undo())
  readonly redo = (): void => this.#applyEdit(this.#history.redo())

  #replaceBuildings(buildings: readonly Building[], selectedIndex: number | null = null, dragId?: string): void {
    const edit = { id: 'wall', before: this.buildings, after: buildings, field: dragId }
    this.#history.recordEdit(edit)
    this.#applyEdit(edit, selectedIndex)
  }

  #applyEdit(edit: Edit<readonly Building[]> | undefined, selectedIndex: number | null = null): void {
    if (!edit?.after) return
    this.buildings = edit.after
    this.selectedIndex = selectedIndex
  }
}
