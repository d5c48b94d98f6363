import { untrack } from 'svelte'
import type { Pixel, WhatIfUnit, Zone } from '../../src-preload/contract/index.ts'
import type { Drag } from '../map/stage.svelte.ts'
import { UndoHistory, type Edit } from '../notes/undo-history.svelte.ts'

/** Everything that the user places on the map for a route. */
interface RouteInput {
  from: Pixel | null
  to: Pixel | null
  via: readonly Pixel[]
  zones: readonly Zone[]
  whatIf: readonly WhatIfUnit[]
}

const copyInput = ({ from, to, via, zones, whatIf }: RouteInput): RouteInput => ({ from, to, via, zones, whatIf })

/** Observes a reactive `RouteInput` and records every change for undo, whether a tool, a button or a lesson made it. */
export class RouteHistory {
  readonly edits = new UndoHistory<RouteInput>()
  readonly #input: RouteInput
  #recordedInput: RouteInput
  #dragId: string | undefined

  constructor(input: RouteInput) {
    this.#input = input
    this.#recordedInput = copyInput(input)
    $effect(() => {
      const [before, after] = [this.#recordedInput, copyInput(input)]
      if (JSON.stringify(before) === JSON.stringify(after)) return
      this.#recordedInput = after
      untrack(() => this.edits.recordEdit({ id: 'route', before, after, field: this.#dragId }))
    })
  }

  /** Wraps `drag` so that all its changes form one undo step. */
  groupDrag({ onMove }: Drag): Drag {
    this.#dragId = crypto.randomUUID()
    return { onMove, onEnd: () => (this.#dragId = undefined) }
  }

  readonly undo = (): void => this.#applyEdit(this.edits.undo())
  readonly redo = (): void => this.#applyEdit(this.edits.redo())

  #applyEdit(edit: Edit<RouteInput> | undefined): void {
    if (edit?.after) Object.assign(this.#input, (this.#recordedInput = edit.after))
  }
}
