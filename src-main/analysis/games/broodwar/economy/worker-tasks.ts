// A Brood War worker gathers only after a command, so its commands give its task at every frame.
import type { FrameRange } from '../../../economy/economy.ts'
import { getDistance, type Frame, type Pixel } from '../../../grid/coordinates.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { COMPLETED } from '../../../tracking/unit-tracks.ts'
import { getOrderId, isClick, type ResolvedCommand } from '../estimate/commands/command-log.ts'
import { ORDER, UNIT_TYPES } from '../estimate/ids.ts'
import type { Inference } from '../estimate/infer-units.ts'
import { createLifecycleIndexLookup, getFormAtFrame } from '../estimate/lifecycle/unit-lifecycle.ts'

export interface WorkerTask extends FrameRange {
  /** `transfer` is the walk to a resource, and `move` any other walk or attack. */
  readonly kind: 'gather' | 'transfer' | 'build' | 'move' | 'idle'
  /** For `gather` and `transfer`, the index of the mineral field or geyser in `map.neutrals`. Otherwise -1. */
  readonly resource: number
  readonly position: Pixel
}

/** What one command makes a worker do: walk to `position`, then gather, or work until `workEndFrame`, or stand. */
interface WorkerOrder {
  readonly position: Pixel
  readonly resource: number
  readonly workEndFrame?: Frame
}

/** A worker's speed along the straight line to its destination, allowing for detours. */
const WORKER_PIXELS_PER_FRAME = 4
/** A walk to a resource within this distance is part of the gathering cycle. */
const GATHERING_RADIUS_PIXELS = 160
const RESOURCE_CLICK_RADIUS_PIXELS = 64

/** Returns a function that lists the tasks of the worker at an index of `inference.lifecycles`, sorted by frame. */
export function createWorkerTaskLister(inference: Inference): (index: number) => WorkerTask[] {
  const { game, lifecycles, timelines, assignment } = inference
  const { neutrals } = game.terrain.map
  const getLifecycleIndex = createLifecycleIndexLookup(game, lifecycles)
  const resourceIndexes = [...neutrals.keys()].filter((index) =>
    UNIT_TYPES[neutrals[index].type].traits.some((trait) => trait === 'mineral' || trait === 'geyser'),
  )
  const resourceIndexSet = new Set(resourceIndexes)
  const findResourceAt = (position: Pixel): number =>
    resourceIndexes.find((index) => getDistance(neutrals[index].position, position) < RESOURCE_CLICK_RADIUS_PIXELS) ??
    -1
  const buildCandidates = new Map(
    [...assignment.candidates, ...assignment.inheritedTagCandidates].map((item) => [item.sourceCommand, item]),
  )

  function resolveOrder(resolved: ResolvedCommand, position: Pixel, lastResource: number): WorkerOrder | undefined {
    const { command, target, frame } = resolved
    const resumeGathering = (): WorkerOrder | undefined =>
      lastResource < 0 ? undefined : { position: neutrals[lastResource].position, resource: lastResource }
    if (command.kind === 'returnCargo' || command.kind === 'unburrow') return resumeGathering()
    if (command.kind === 'stop' || command.kind === 'burrow') return { position, resource: -1 }
    if (command.kind === 'build') {
      const candidate = buildCandidates.get(resolved)
      if (!candidate?.position) return undefined
      const { type, posterior } = candidate
      const isConstructing = type.race === 'Terran' && posterior > 0.5
      return {
        position: candidate.position,
        // An SCV gathers from the refinery that it has built.
        resource: isConstructing && hasTrait(type, 'refinery') ? findResourceAt(candidate.position) : -1,
        workEndFrame: candidate.frame + (isConstructing ? type.buildFrames : 0),
      }
    }
    if (!isClick(command)) return undefined
    if (command.kind === 'targetedOrder' && getOrderId(resolved) !== ORDER.gather)
      return { position: command.position, resource: -1 }
    const targetIndex = getLifecycleIndex(target)
    if (targetIndex !== undefined) {
      const { type, flags } = getFormAtFrame(lifecycles[targetIndex], frame)
      // A click on the town hall returns the cargo, after which the worker gathers again.
      const isReturn = hasTrait(type, 'townHall') && flags & COMPLETED && lifecycles[targetIndex].slot === resolved.slot
      return (isReturn ? resumeGathering() : undefined) ?? { position: command.position, resource: -1 }
    }
    const neutral = target ? game.neutralTags.neutralIndexByUnit.get(target) : undefined
    if (neutral !== undefined)
      return { position: command.position, resource: resourceIndexSet.has(neutral) ? neutral : -1 }
    const hasTarget = target !== null || command.targetType !== null
    return { position: command.position, resource: hasTarget ? findResourceAt(command.position) : -1 }
  }

  return (index) => {
    const { forms, taggedUnit } = lifecycles[index]
    const birthFrame = forms.find(({ type, flags }) => flags & COMPLETED && hasTrait(type, 'worker'))?.frame
    if (birthFrame === undefined) return []
    const getPosition = (frame: Frame): Pixel => {
      const { x, y } = timelines[index].trajectory.seekFrame(frame)
      return [Math.round(x), Math.round(y)]
    }
    const starts: Omit<WorkerTask, 'endFrame'>[] = []
    const startTask = (kind: WorkerTask['kind'], frame: Frame, { position, resource }: WorkerOrder): void => {
      while (starts.length && starts[starts.length - 1].frame >= frame) starts.pop()
      starts.push({ kind, frame, position, resource })
    }
    startTask('idle', birthFrame, { position: getPosition(birthFrame), resource: -1 })
    let lastResource = -1
    for (const resolved of taggedUnit?.commands ?? []) {
      const lastTask = starts[starts.length - 1]
      const isQueued = 'queued' in resolved.command && resolved.command.queued
      const frame = Math.max(resolved.frame, isQueued ? lastTask.frame : birthFrame)
      const position = isQueued ? lastTask.position : getPosition(frame)
      const order = resolveOrder(resolved, position, lastResource)
      if (!order) continue
      const isGathering = order.resource >= 0
      const distance = getDistance(position, order.position) - (isGathering ? GATHERING_RADIUS_PIXELS : 0)
      const arrivalFrame = Math.round(order.workEndFrame ?? frame + distance / WORKER_PIXELS_PER_FRAME)
      startTask(order.workEndFrame !== undefined ? 'build' : isGathering ? 'transfer' : 'move', frame, order)
      startTask(isGathering ? 'gather' : 'idle', Math.max(frame, arrivalFrame), order)
      if (isGathering) lastResource = order.resource
    }
    return starts.map(({ kind, frame, position, resource }, taskIndex) => ({
      kind,
      frame,
      endFrame: starts.at(taskIndex + 1)?.frame ?? game.frames + 1,
      position,
      resource,
    }))
  }
}
