import type { GameEvent } from '../replay/game-events.ts'
import { EVENT } from '../replay/layouts.ts'

/** The active selection is stored after the ten control groups. */
const ACTIVE_SELECTION_GROUP = 10
const MAX_SELECTION_SIZE = 512
const CONTROL_GROUP_ACTION = { set: 0, add: 1, recall: 2, clear: 3, stealAndSet: 4, stealAndAdd: 5 }

/**
 * One user's selection and control groups. Each is an ascending list of tags, which is the order that removal indexes
 * refer to.
 */
export class SelectionState {
  readonly #groups: (readonly number[])[] = Array.from({ length: 16 }, () => [])

  get selectedTags(): readonly number[] {
    return this.#groups[ACTIVE_SELECTION_GROUP]
  }

  /** Applies a selection or control group event. Dead units remain in a group until an event removes them. */
  applyEvent(event: GameEvent): void {
    const groups = this.#groups
    const { group = ACTIVE_SELECTION_GROUP, action } = event
    const remainingTags = applyRemoval(groups[group], event)
    if (event.kind === EVENT.selection) groups[group] = mergeTags(remainingTags, event.add ?? [])
    else if (action === CONTROL_GROUP_ACTION.set || action === CONTROL_GROUP_ACTION.stealAndSet)
      groups[group] = this.selectedTags
    else if (action === CONTROL_GROUP_ACTION.add || action === CONTROL_GROUP_ACTION.stealAndAdd)
      groups[group] = mergeTags(remainingTags, this.selectedTags)
    else if (action === CONTROL_GROUP_ACTION.recall) groups[ACTIVE_SELECTION_GROUP] = remainingTags
    else if (action === CONTROL_GROUP_ACTION.clear) groups[group] = []
  }
}

function applyRemoval(tags: readonly number[], { drop, keep }: GameEvent): readonly number[] {
  if (!drop && !keep) return tags
  const listedIndexes = new Set(drop ?? keep)
  return tags.filter((_, index) => listedIndexes.has(index) !== Boolean(drop))
}

function mergeTags(a: readonly number[], b: readonly number[]): readonly number[] {
  return b.length === 0 ? a : [...new Set([...a, ...b])].sort((x, y) => x - y).slice(0, MAX_SELECTION_SIZE)
}
