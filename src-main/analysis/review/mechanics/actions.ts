// One person's inputs in terms that both games share, and which of them had an effect.
import type { Frame, Pixel } from '../../grid/coordinates.ts'

/**
 * An `order` overrides the same order before it, a `production` joins a queue, and a `singleUse` command, such as a
 * research, cannot be given twice to one selection.
 */
export type ActionKind =
  'select' | 'recallGroup' | 'assignGroup' | 'order' | 'production' | 'cancel' | 'singleUse' | 'other'

export interface Action {
  readonly frame: Frame
  readonly kind: ActionKind
  /** Equal for two actions of one kind if the second repeats the first. For a control group, its number. */
  readonly id: number
  /** The point on the map that the action targets, if any. */
  readonly position?: Pixel
}

/** The center of the screen, in pixels, from each of `frames` until the next. */
export interface CameraTrack {
  readonly frames: Int32Array
  readonly x: Uint16Array
  readonly y: Uint16Array
}

export interface ActionLog {
  /** Several people may control one slot. */
  readonly slot: number
  /** Sorted by frame. */
  readonly actions: readonly Action[]
  /** Null if the replay does not record the camera. */
  readonly camera: CameraTrack | null
}

const MAX_GLANCE_SECONDS = 0.36
const MAX_REPEAT_SECONDS = 0.45
const MAX_UNDO_SECONDS = 0.85
const QUEUE_FILL_SECONDS = 1.05
const QUEUE_LENGTH = 5

const isSelection = ({ kind }: Action): boolean => kind === 'select' || kind === 'recallGroup'

/** Returns `actions` without those that repeat or undo the one before, or that replace a selection too soon to use it. */
export function listEffectiveActions(actions: readonly Action[], framesPerSecond: number): Action[] {
  return actions.filter((action, index) => {
    const isWithin = (offset: number, seconds: number): boolean =>
      offset <= index && action.frame - actions[index - offset].frame <= seconds * framesPerSecond
    const isRepeat = (offset: number, seconds = Infinity): boolean =>
      isWithin(offset, seconds) &&
      actions[index - offset].kind === action.kind &&
      actions[index - offset].id === action.id
    switch (action.kind) {
      case 'select':
      case 'recallGroup':
        // A second tap on a control group moves the screen to it. A third does nothing.
        if (action.kind === 'recallGroup' && isRepeat(1, MAX_GLANCE_SECONDS))
          return !isRepeat(2, 2 * MAX_GLANCE_SECONDS)
        return !(isWithin(1, MAX_GLANCE_SECONDS) && isSelection(actions[index - 1]))
      case 'assignGroup':
      case 'singleUse':
        return !isRepeat(1)
      case 'order':
        return !isRepeat(1, MAX_REPEAT_SECONDS)
      case 'production':
        return !Array.from({ length: QUEUE_LENGTH }).every((_, offset) => isRepeat(offset + 1, QUEUE_FILL_SECONDS))
      case 'cancel':
        return !(isWithin(1, MAX_UNDO_SECONDS) && actions[index - 1].kind === 'production')
      case 'other':
        return true
    }
  })
}
