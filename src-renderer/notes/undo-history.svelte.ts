/** A change to a note or lesson. `before` is null for a creation, and `after` is null for a deletion. */
export interface Edit<Item> {
  readonly id: string
  readonly before: Item | null
  readonly after: Item | null
  /** Consecutive edits to the same field of the same item, such as typing, merge into one undo step until `endMerge`. */
  readonly field?: string
}

const MAX_UNDO_DEPTH = 500

export class UndoHistory<Item> {
  #undoStack = $state.raw<readonly Edit<Item>[]>([])
  #redoStack = $state.raw<readonly Edit<Item>[]>([])
  #canMerge = false

  get canUndo(): boolean {
    return this.#undoStack.length > 0
  }

  get canRedo(): boolean {
    return this.#redoStack.length > 0
  }

  recordEdit(edit: Edit<Item>): void {
    const lastEdit = this.#undoStack.at(-1)
    const canMerge =
      edit.field && this.#canMerge && !this.canRedo && lastEdit?.field === edit.field && lastEdit.id === edit.id
    this.#undoStack = canMerge
      ? [...this.#undoStack.slice(0, -1), { ...edit, before: lastEdit.before }]
      : [...this.#undoStack.slice(1 - MAX_UNDO_DEPTH), edit]
    this.#redoStack = []
    this.#canMerge = true
  }

  /** Makes the next edit a separate undo step. Called when a text field loses the focus. */
  readonly endMerge = (): void => void (this.#canMerge = false)

  /** Moves the last edit to the redo stack and returns its inverse, for the caller to apply. */
  undo(): Edit<Item> | undefined {
    const edit = this.#undoStack.at(-1)
    if (!edit) return
    this.#undoStack = this.#undoStack.slice(0, -1)
    this.#redoStack = [...this.#redoStack, edit]
    return { id: edit.id, before: edit.after, after: edit.before }
  }

  redo(): Edit<Item> | undefined {
    const edit = this.#redoStack.at(-1)
    if (!edit) return
    this.#redoStack = this.#redoStack.slice(0, -1)
    this.#undoStack = [...this.#undoStack, edit]
    this.endMerge()
    return edit
  }
}
