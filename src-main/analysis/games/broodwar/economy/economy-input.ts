// Reduces the estimator's result to the plain data that the economy model reads, which the fitting script caches.
import type { FrameRange } from '../../../economy/economy.ts'
import type { Frame, Pixel } from '../../../grid/coordinates.ts'
import type { Race } from '../../../model/rules.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { getLastObservedFrame } from '../estimate/commands/command-log.ts'
import { UNIT, UNIT_TYPES } from '../estimate/ids.ts'
import type { Inference } from '../estimate/infer-units.ts'
import { getBuildingPosition, type UnitLifecycle } from '../estimate/lifecycle/unit-lifecycle.ts'
import { listCancellations, type Cancellation } from './cancellations.ts'
import { listSpendingOrders, type SpendingOrder } from './spending-orders.ts'
import { createWorkerTaskLister, type WorkerTask } from './worker-tasks.ts'

export interface EconomyUnitForm extends FrameRange {
  /** A unit type id. An egg has the type that hatches from it, without the `COMPLETED` flag. */
  readonly type: number
  readonly flags: number
  readonly isEgg: boolean
  readonly position: Pixel
}

export interface EconomyUnit {
  /** An index into `Inference.lifecycles`. */
  readonly lifecycle: number
  /** 0 if no command names the unit. */
  readonly tag: number
  readonly forms: readonly EconomyUnitForm[]
  /** The estimated frame of death. */
  readonly deathFrame: Frame
  /** The probability that the unit exists, as a step function. Zero outside these ranges. */
  readonly existence: readonly (FrameRange & { readonly probability: number })[]
  /** Empty unless the unit is a worker. */
  readonly tasks: readonly WorkerTask[]
}

/** A mineral field or geyser of a base. */
export interface EconomyResource {
  /** Indexes into `map.neutrals` and `Terrain.bases`. */
  readonly neutral: number
  readonly base: number
  readonly isGeyser: boolean
  readonly position: Pixel
  readonly amount: number
  /** The resource exists at `lastObservedFrame`, and no longer does at `removedByFrame`. */
  readonly lastObservedFrame: Frame
  readonly removedByFrame: Frame
}

export interface EconomyInput {
  readonly slot: number
  readonly race: Race
  readonly frames: Frame
  readonly resources: readonly EconomyResource[]
  readonly units: readonly EconomyUnit[]
  readonly orders: readonly SpendingOrder[]
  readonly cancellations: readonly Cancellation[]
}

/** A player who leaves within this time of the end is shown as they were, because their leaving ended the game. */
const LEAVE_DELAY_FRAMES = 120
const MIN_LASTING_PROBABILITY = 0.05

function listResources({ game }: Inference): EconomyResource[] {
  const { terrain, neutralTags, taggedUnits } = game
  const holdersByRank = Map.groupBy(taggedUnits, ({ allocationRank }) => allocationRank)
  return terrain.bases.flatMap(({ id, minerals, geysers }) =>
    [...minerals, ...geysers].map((neutral) => {
      const holders = holdersByRank.get(neutralTags.allocationRanks[neutral]) ?? []
      const holder = holders.find((unit) => neutralTags.neutralIndexByUnit.has(unit))
      const { position, resources } = terrain.map.neutrals[neutral]
      return {
        neutral,
        base: id,
        isGeyser: geysers.includes(neutral),
        position,
        amount: resources,
        lastObservedFrame: holder ? getLastObservedFrame(holder) : 0,
        removedByFrame: holders.find((unit) => unit !== holder)?.observedFrames[0] ?? Infinity,
      }
    }),
  )
}

/** Each point of the survival curve holds from halfway after the previous one. */
function listExistence(lifecycle: UnitLifecycle, endFrame: Frame): EconomyUnit['existence'] {
  const { forms, survivalCurve, taggedUnit, creationProbability, aliveUntilFrame, deadByFrame, deathFrame } = lifecycle
  const points = [
    { frame: forms[0].frame, probability: taggedUnit ? 1 : creationProbability },
    ...survivalCurve.map(({ frame, probability }, index) => ({
      frame: Math.max(forms[0].frame, (frame + (survivalCurve[index - 1]?.frame ?? aliveUntilFrame)) >> 1),
      probability,
    })),
  ]
  const lastFrame = Math.min(survivalCurve.length ? deadByFrame : deathFrame, endFrame)
  return points.map(({ frame, probability }, index) => {
    // The curve of a unit that is almost certainly dead ends early.
    const nextFrame = points.at(index + 1)?.frame ?? (probability > MIN_LASTING_PROBABILITY ? lastFrame : frame)
    return { frame, endFrame: Math.min(nextFrame, lastFrame), probability }
  })
}

function listForms(lifecycle: UnitLifecycle, endFrame: Frame): EconomyUnitForm[] {
  const { forms } = lifecycle
  return forms.map(({ frame, type, flags }, index) => {
    const nextForm = forms.at(index + 1)
    const isEgg = hasTrait(type, 'egg')
    return {
      frame,
      endFrame: nextForm?.frame ?? endFrame,
      type: (isEgg ? (nextForm?.type ?? UNIT_TYPES[UNIT.egg]) : type).id,
      flags,
      isEgg,
      position: getBuildingPosition(lifecycle, frame),
    }
  })
}

/** Returns one `EconomyInput` for each of `inference.game.players`. */
export function createEconomyInputs(inference: Inference): EconomyInput[] {
  const { game, lifecycles } = inference
  const resources = listResources(inference)
  const listWorkerTasks = createWorkerTaskLister(inference)
  return game.players.map(({ slot, race }) => {
    const orders = listSpendingOrders(inference, slot)
    // The game removes the units of a player who leaves.
    const endFrame =
      game.leaveFrames[slot] < game.frames - LEAVE_DELAY_FRAMES ? game.leaveFrames[slot] : game.frames + 1
    const units = lifecycles.flatMap((lifecycle, index): EconomyUnit | [] =>
      lifecycle.slot !== slot || hasTrait(lifecycle.forms[0].type, 'mine')
        ? []
        : {
            lifecycle: index,
            tag: lifecycle.taggedUnit?.tag ?? 0,
            forms: listForms(lifecycle, game.frames + 1),
            deathFrame: Math.min(lifecycle.deathFrame, endFrame),
            existence: listExistence(lifecycle, endFrame),
            tasks: listWorkerTasks(index),
          },
    )
    return {
      slot,
      race,
      frames: game.frames,
      resources,
      units,
      orders,
      cancellations: listCancellations(inference, slot, orders),
    }
  })
}
