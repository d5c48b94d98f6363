import type { UnitType } from '../../../../model/rules.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import { compareByFrame, findIndexAfter, type TimedEvent } from '../../../../tracking/timeline.ts'
import { getLastObservedFrame, type ResolvedCommand, type TaggedUnit } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { UNIT_TYPES } from '../ids.ts'
import type { Features } from '../../../../learning/gradient-boosted-trees.ts'
import { getFrameGap } from '../models/frame-gaps.ts'
import { createCandidate, type CreationCandidate } from './creation-candidate.ts'
import { SpendingTimeline } from './spending-timeline.ts'

const MIN_TRAIN_PROBABILITY = 0.02
/** The time that the game adds to each unit's `buildFrames` to start it and to release it. */
const QUEUE_OVERHEAD_FRAMES = 3
const MAX_QUEUE_LENGTH = 5

function getTrainedType({ command }: ResolvedCommand): UnitType | undefined {
  const type = command.kind === 'train' ? UNIT_TYPES.at(command.type) : undefined
  return type && hasTrait(type, 'playable') && !hasTrait(type, 'building') && !hasTrait(type, 'accessory')
    ? type
    : undefined
}

interface TrainingContext {
  readonly game: EstimationInput
  readonly spending: SpendingTimeline
  /** The player's train commands at all buildings. */
  readonly playerCommands: readonly ResolvedCommand[]
  /** The estimated completion frames of the player's buildings that provide supply. */
  readonly supplyCompletions: readonly TimedEvent[]
  /** The first observation of each of the player's tagged units. */
  readonly firstObservations: readonly TimedEvent[]
}

function extractTrainFeatures(
  context: TrainingContext,
  producer: TaggedUnit,
  producerCommands: readonly ResolvedCommand[],
  commandIndex: number,
  busyUntilFrame: number,
): Features {
  const { game, spending, playerCommands, supplyCompletions, firstObservations } = context
  const resolved = producerCommands[commandIndex]
  const { frame } = resolved
  const type = getTrainedType(resolved) as UnitType
  const countEventsInWindow = (events: readonly TimedEvent[], startOffset: number, endOffset: number): number =>
    findIndexAfter(events, frame + endOffset) - findIndexAfter(events, frame + startOffset)
  const playerCommandIndex = playerCommands.indexOf(resolved, findIndexAfter(playerCommands, frame - 1))
  const supplyIndex = findIndexAfter(supplyCompletions, frame)
  const nextCommandIndex = findIndexAfter(producer.commands, frame)
  const nextBurst = producerCommands[findIndexAfter(producerCommands, frame + 36)]
  return {
    typeId: type.id,
    minerals: type.minerals,
    gas: type.gas,
    buildFrames: type.buildFrames,
    frame,
    framesUntilLeave: game.leaveFrames[resolved.slot] - frame,
    queueLength: (busyUntilFrame - frame) / type.buildFrames,
    framesToNextTrain: getFrameGap(producerCommands[commandIndex + 1], frame),
    framesToSecondTrain: getFrameGap(producerCommands[commandIndex + 2], frame),
    framesToThirdTrain: getFrameGap(producerCommands[commandIndex + 3], frame),
    buildTimesToNextTrain: getFrameGap(producerCommands[commandIndex + 1], frame) / type.buildFrames,
    buildTimesToNextBurst: getFrameGap(nextBurst, frame) / type.buildFrames,
    nextCostDifference:
      commandIndex + 1 < producerCommands.length
        ? (getTrainedType(producerCommands[commandIndex + 1])?.minerals ?? 0) - type.minerals
        : 0,
    framesSinceTrain: getFrameGap(producerCommands[commandIndex - 1], frame),
    framesSinceSecondLastTrain: getFrameGap(producerCommands[commandIndex - 2], frame),
    buildTimesSinceBurst:
      getFrameGap(producerCommands[findIndexAfter(producerCommands, frame - 36) - 1], frame) / type.buildFrames,
    lastCostDifference: commandIndex
      ? (getTrainedType(producerCommands[commandIndex - 1])?.minerals ?? 0) - type.minerals
      : 0,
    laterProducerCommandCount: countEventsInWindow(producerCommands, 0, type.buildFrames),
    earlierProducerCommandCount: countEventsInWindow(producerCommands, -type.buildFrames, 0),
    framesToNextPlayerTrain: getFrameGap(playerCommands[playerCommandIndex + 1], frame),
    framesSincePlayerTrain: getFrameGap(playerCommands[playerCommandIndex - 1], frame),
    isNextTrainAtProducer: +(playerCommands[playerCommandIndex + 1] === producerCommands[commandIndex + 1]),
    isLastTrainAtProducer: +(playerCommands[playerCommandIndex - 1] === producerCommands[commandIndex - 1]),
    spendingCountShortBefore: spending.countCommands(frame - 72, frame),
    spendingCountLongBefore: spending.countCommands(frame - 360, frame),
    spendingCountShortAfter: spending.countCommands(frame, frame + 72),
    spendingCountLongAfter: spending.countCommands(frame, frame + 360),
    framesToSupplyCompletion: getFrameGap(supplyCompletions[supplyIndex], frame),
    framesSinceSupplyCompletion: getFrameGap(supplyCompletions[supplyIndex - 1], frame),
    pendingSupplyBuildingCount: countEventsInWindow(supplyCompletions, 0, 700),
    supplyBuildingCount: supplyIndex,
    estimatedFreeSupply: 8 * supplyIndex - findIndexAfter(firstObservations, frame + 600),
    observedUnitsPerCommand:
      countEventsInWindow(firstObservations, -1000, 3000) / (1 + countEventsInWindow(playerCommands, -2000, 2000)),
    framesToCancel: getFrameGap(
      producer.commands
        .slice(nextCommandIndex, nextCommandIndex + 8)
        .find(({ command }) => command.kind === 'cancelTrain'),
      frame,
    ),
    framesToLastObservation: getLastObservedFrame(producer) - frame,
  }
}

/**
 * Sets `frame` and `uncertaintyFrames` on each candidate in `queue`. A unit starts when the earlier ones with a
 * `posterior` of at least 0.5 have finished.
 */
export function scheduleQueue(queue: readonly CreationCandidate[]): void {
  let busyUntilFrame = 0
  let uncertaintyFrames = 0
  for (const candidate of queue) {
    const commandFrame = (candidate.sourceCommand as ResolvedCommand).frame
    candidate.frame = Math.min(
      Math.max(commandFrame, busyUntilFrame),
      commandFrame + (MAX_QUEUE_LENGTH - 1) * candidate.selectableDelayFrames,
    )
    candidate.uncertaintyFrames =
      busyUntilFrame > commandFrame ? Math.min(busyUntilFrame - commandFrame, 16 + uncertaintyFrames) : 0
    if (candidate.posterior < 0.5) continue
    uncertaintyFrames =
      (busyUntilFrame > commandFrame ? uncertaintyFrames : 0) +
      (1 - candidate.posterior) * candidate.selectableDelayFrames
    busyUntilFrame = candidate.frame + candidate.selectableDelayFrames
  }
}

/** Returns, for each building that received train commands, the queue of candidates that it may have produced. */
export function inferProductionQueues(
  game: EstimationInput,
  buildingCandidates: readonly CreationCandidate[],
): CreationCandidate[][] {
  return game.players.flatMap(({ slot }) => {
    const playerCommands = game.nonClickCommands.filter(
      (resolved) => resolved.slot === slot && resolved.selection.members.length === 1 && getTrainedType(resolved),
    )
    const supplyCompletions = buildingCandidates
      .filter((candidate) => candidate.slot === slot && candidate.type.supplyProvided && candidate.prior > 0.5)
      .map(({ frame, type }) => ({ frame: frame + type.buildFrames }))
      .sort(compareByFrame)
    const firstObservations = game.taggedUnits
      .filter(({ owner }) => owner === slot)
      .map(({ observedFrames }) => ({ frame: observedFrames[0] }))
    const context = {
      game,
      spending: new SpendingTimeline(game.nonClickCommands, slot),
      playerCommands,
      supplyCompletions,
      firstObservations,
    }
    return [...Map.groupBy(playerCommands, ({ selection }) => selection.members[0])].map(
      ([producer, producerCommands]) => {
        const queue: CreationCandidate[] = []
        // The frame at which the queue would be empty if only the last command of each burst had succeeded.
        let busyUntilFrame = 0
        producerCommands.forEach((resolved, commandIndex) => {
          const type = getTrainedType(resolved) as UnitType
          const prior = game.predictOutcome(
            'trainSuccess',
            extractTrainFeatures(context, producer, producerCommands, commandIndex, busyUntilFrame),
            resolved,
          )
          if (getFrameGap(producerCommands[commandIndex + 1], resolved.frame) > type.buildFrames / 3)
            busyUntilFrame =
              Math.min(Math.max(busyUntilFrame, resolved.frame), resolved.frame + 2 * type.buildFrames) +
              type.buildFrames
          const selectableDelayFrames = type.buildFrames + QUEUE_OVERHEAD_FRAMES
          if (prior > MIN_TRAIN_PROBABILITY)
            queue.push(
              createCandidate({
                kind: 'trained',
                slot,
                type,
                frame: resolved.frame,
                selectableDelayFrames,
                prior,
                sourceCommand: resolved,
                producer,
              }),
            )
        })
        scheduleQueue(queue)
        return queue
      },
    )
  })
}
