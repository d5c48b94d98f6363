import { hasTrait } from '../../../../model/unit-types.ts'
import type { Frame } from '../../../../grid/coordinates.ts'
import { getLength } from '../../../../grid/distances.ts'
import { countFramesBetween, countFramesUpTo, findIndexAfter, toSortedFrames } from '../../../../tracking/timeline.ts'
import { COMPLETED, FLYING, NEVER } from '../../../../tracking/unit-tracks.ts'
import { getLastObservedFrame, getOrderId, type ResolvedCommand, type TaggedUnit } from '../commands/command-log.ts'
import { getStartLocation, type EstimationInput } from '../estimation-input.ts'
import { ORDER, encodeRace, UNIT } from '../ids.ts'
import type { Features } from '../../../../learning/gradient-boosted-trees.ts'
import { MISSING_VALUE, getFrameGap, getFramesUntilNext } from '../models/frame-gaps.ts'
import { getFormAtFrame, getLastForm, getCompletionFrame, type UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'
import type { BuildSite } from '../tag-assignment/build-sites.ts'
import type { GameStatistics } from './game-statistics.ts'
import { getCombatEndFrame } from './combat-end.ts'
import { MAX_SUPPLY } from './enforce-supply-limit.ts'
import { SIGNALS, TICK_FRAMES, type FeatureAccumulator } from './feature-accumulator.ts'

export interface SurvivalContext {
  readonly game: EstimationInput
  readonly statistics: GameStatistics
  readonly lifecycleByUnit: ReadonlyMap<TaggedUnit, UnitLifecycle>
  /** Keyed by `${type.id} ${position}`. */
  readonly buildSites: ReadonlyMap<string, BuildSite>
}

/** The length of the short time windows before and after the sampled frame. */
const WINDOW_FRAMES = 240

function getLifecycles(
  taggedUnits: readonly TaggedUnit[],
  lifecycleByUnit: SurvivalContext['lifecycleByUnit'],
): UnitLifecycle[] {
  const lifecycles: UnitLifecycle[] = []
  for (const taggedUnit of taggedUnits) {
    const lifecycle = lifecycleByUnit.get(taggedUnit)
    if (lifecycle) lifecycles.push(lifecycle)
  }
  return lifecycles
}

/** Encodes the next holder of a unit index as a feature: 0 unknown, 1 egg, 2 building, 3 unit. */
function encodeNextHolder(nextHolder: UnitLifecycle | undefined): number {
  const type = nextHolder?.forms[0].type
  return !type ? 0 : type.id === UNIT.egg ? 1 : hasTrait(type, 'building') ? 2 : 3
}

/** Encodes a command as a feature: -1 build, 0 gather, 1 move, 2 right-click on a unit, 3 attack-move, 4 other. */
function encodeCommandPurpose({ neutralTags }: EstimationInput, resolved: ResolvedCommand): number {
  const { command, target } = resolved
  if (command.kind === 'build') return -1
  if (command.kind === 'rightClick') return !target ? 1 : neutralTags.neutralIndexByUnit.has(target) ? 0 : 2
  return getOrderId(resolved) === ORDER.attackMove ? 3 : 4
}

/**
 * A hotkey works only while one of its units is alive. Considers the unit's selections last used after its
 * `aliveUntilFrame`, and returns the `frame` of the last use at which no member is known to be alive, the
 * `candidateCount` of members that may have been alive then, and the `lastUsedFrame` of any of these selections.
 */
function findLastSelectionUse(
  { lifecycleByUnit }: SurvivalContext,
  lifecycle: UnitLifecycle,
): { frame: Frame; candidateCount: number; lastUsedFrame: Frame } {
  const selectionUse = { frame: -MISSING_VALUE, candidateCount: 0, lastUsedFrame: lifecycle.aliveUntilFrame }
  for (const { members, lastUsedFrame } of lifecycle.taggedUnit?.selections ?? []) {
    if (lastUsedFrame <= lifecycle.aliveUntilFrame) continue
    selectionUse.lastUsedFrame = Math.max(selectionUse.lastUsedFrame, lastUsedFrame)
    if (lastUsedFrame < selectionUse.frame) continue
    const memberLifecycles = getLifecycles(members, lifecycleByUnit)
    if (memberLifecycles.some(({ aliveUntilFrame }) => aliveUntilFrame >= lastUsedFrame)) continue
    selectionUse.frame = lastUsedFrame
    selectionUse.candidateCount = memberLifecycles.filter(({ deadByFrame }) => deadByFrame > lastUsedFrame).length
  }
  return selectionUse
}

/**
 * Returns a function that computes the survival model's features for one unit at any frame after its `aliveUntilFrame`.
 * The feature names are those stored in trees.json.
 */
export function createSurvivalFeatureExtractor(
  context: SurvivalContext,
  accumulator: FeatureAccumulator,
): (frame: Frame) => Features {
  const { game, statistics, lifecycleByUnit, buildSites } = context
  const { lifecycle, movement } = accumulator
  const { firstAllocationFrames, allocationFrames, lastSeenFrames } = statistics
  const { taggedUnit, aliveUntilFrame, slot } = lifecycle
  const playerStatistics = statistics.players[slot]
  const endFrame = Math.min(lifecycle.deadByFrame, getCombatEndFrame(game, slot))
  const nextHolderCode = taggedUnit?.nextHolder ? encodeNextHolder(lifecycleByUnit.get(taggedUnit.nextHolder)) : -1
  const selectionUse = findLastSelectionUse(context, lifecycle)
  const commands: readonly ResolvedCommand[] = taggedUnit?.commands ?? []
  const lastClick = taggedUnit?.targetingCommands.at(-1)
  const lastSelectCommand = taggedUnit?.selectCommands.at(-1)
  const lastMultiSelect = taggedUnit?.selectCommands.findLast(({ members }) => members.length > 1)
  const coSelectedUnits = getLifecycles(lastMultiSelect?.members ?? [], lifecycleByUnit).filter(
    (coSelectedUnit) => coSelectedUnit !== lifecycle,
  )
  const coSelectedAliveFrames = toSortedFrames(coSelectedUnits, ({ aliveUntilFrame }) => aliveUntilFrame)
  const coSelectedDeadFrames = toSortedFrames(coSelectedUnits, ({ deadByFrame }) => deadByFrame)
  const positionedForm = lifecycle.forms.findLast(({ position }) => position)
  const site = positionedForm && buildSites.get(`${positionedForm.type.id} ${positionedForm.position}`)
  const startLocation = getStartLocation(game, slot)
  const lastFirstAllocationFrame = firstAllocationFrames[countFramesUpTo(firstAllocationFrames, endFrame - 24) - 1] ?? 0
  const { x: lastSeenX, y: lastSeenY } = movement.trajectory.seekFrame(aliveUntilFrame)
  const finalType = getLastForm(lifecycle).type
  const completionFrame = getCompletionFrame(lifecycle)
  const groundClicks = site?.groundClicks ?? []
  const sumSignal = (signal: number, startFrame: Frame, toFrame: Frame): number =>
    accumulator.getCumulativeSum(signal, toFrame) - accumulator.getCumulativeSum(signal, startFrame)
  const getSignalFraction = (signal: number, frame: Frame): number =>
    (accumulator.getCumulativeSum(signal, frame) + 0.01) / (accumulator.getCumulativeSum(signal, endFrame) + 0.02)
  // Counts that are independent of the sampled frame.
  const [firstAllocationsAtStart, allocationsAtStart, lossesAtStart] = [
    firstAllocationFrames,
    allocationFrames,
    lastSeenFrames,
  ].map((sortedFrames) => countFramesUpTo(sortedFrames, aliveUntilFrame))
  const [firstAllocationsAtEnd, allocationsAtEnd, lossesAtEnd] = [
    firstAllocationFrames,
    allocationFrames,
    lastSeenFrames,
  ].map((sortedFrames) => countFramesUpTo(sortedFrames, endFrame))
  const coSelectedEndedCount = countFramesUpTo(coSelectedAliveFrames, aliveUntilFrame)
  const lastRequiredFrame = playerStatistics.lastRequiredFrames.get(finalType.id) ?? -MISSING_VALUE
  const sameTypeCount = playerStatistics.countByType.get(finalType.id) ?? 0
  const commandsAtStart = findIndexAfter(commands, aliveUntilFrame)

  return (frame) => {
    const { type, flags, isImmobile } = getFormAtFrame(lifecycle, frame)
    const { x, y } = movement.trajectory.seekFrame(frame)
    const tick = Math.floor(frame / TICK_FRAMES)
    const commandCount = findIndexAfter(commands, frame)
    const lastCommand = commandCount ? commands[commandCount - 1] : undefined
    const firstAllocationCount = countFramesUpTo(firstAllocationFrames, frame)
    const allocationCount = countFramesUpTo(allocationFrames, frame)
    const lossCount = countFramesUpTo(lastSeenFrames, frame)
    return {
      typeId: finalType.id,
      race: encodeRace(finalType),
      health: type.hp + type.shields,
      speed: isImmobile ? 0 : type.speed,
      range: type.groundWeapon?.maxRange ?? 0,
      isFlying: flags & FLYING,
      isCompleted: flags & COMPLETED,
      isHidden: +movement.trajectory.isHidden(frame),
      creationProbability: lifecycle.creationProbability,
      typeProbability: lifecycle.typeProbability,
      frame,
      ageFrames: frame - completionFrame,
      ageAtLastObservation: aliveUntilFrame - completionFrame,
      framesUntilLeave: game.leaveFrames[slot] - frame,
      unobservedFrames: frame - aliveUntilFrame,
      totalUnobservedFrames: endFrame - aliveUntilFrame,
      unobservedFraction: (frame - aliveUntilFrame) / (endFrame - aliveUntilFrame + 1),
      observationCount: taggedUnit ? taggedUnit.observedFrames.length : 0,
      meanObservationInterval: taggedUnit
        ? (getLastObservedFrame(taggedUnit) - taggedUnit.observedFrames[0]) / taggedUnit.observedFrames.length
        : MISSING_VALUE,
      framesFromLastClick: lastClick ? aliveUntilFrame - lastClick.frame : MISSING_VALUE,
      isLastClickByEnemy: +(lastClick !== undefined && lastClick.slot !== slot),
      lastClickOrderId: lastClick ? getOrderId(lastClick) : -2,
      lastSelectionSize: lastSelectCommand?.members.length ?? 0,
      // Unit index allocation and reuse.
      framesToDeathBound: lifecycle.deadByFrame < NEVER ? lifecycle.deadByFrame - frame : MISSING_VALUE,
      generationStep: taggedUnit?.nextHolder ? taggedUnit.nextHolder.generation - taggedUnit.generation : -1,
      nextHolderCode,
      laterFirstAllocationCount: firstAllocationsAtEnd - firstAllocationCount,
      earlierFirstAllocationCount: firstAllocationCount - firstAllocationsAtStart,
      framesToFirstAllocation:
        firstAllocationCount < firstAllocationFrames.length
          ? firstAllocationFrames[firstAllocationCount] - frame
          : MISSING_VALUE,
      framesSinceFirstAllocation: frame - (firstAllocationCount ? firstAllocationFrames[firstAllocationCount - 1] : 0),
      framesToLastFirstAllocation: lastFirstAllocationFrame - frame,
      laterAllocationCount: allocationsAtEnd - allocationCount,
      earlierAllocationCount: allocationCount - allocationsAtStart,
      laterFreeIndexCount: lossesAtEnd - lossCount - (allocationsAtEnd - allocationCount),
      earlierFreeIndexCount: lossCount - lossesAtStart - (allocationCount - allocationsAtStart),
      earlierLossCount: lossCount - lossesAtStart,
      windowLossCount: countFramesBetween(lastSeenFrames, frame - WINDOW_FRAMES, frame + WINDOW_FRAMES),
      // Hotkeys and co-selected units.
      framesToSelectionUse: selectionUse.frame - frame,
      selectionCandidateCount: selectionUse.candidateCount,
      framesToLastSelectionUse: selectionUse.lastUsedFrame - frame,
      selectionUseDelayFrames: selectionUse.lastUsedFrame - aliveUntilFrame,
      earlierCommandCount: commandCount - commandsAtStart,
      laterCommandCount: commands.length - commandCount,
      framesSinceCommand: getFrameGap(lastCommand, frame),
      lastCommandPurpose: lastCommand ? encodeCommandPurpose(game, lastCommand) : -2,
      coSelectedCount: coSelectedUnits.length,
      coSelectedAliveFraction: coSelectedUnits.length
        ? 1 - countFramesUpTo(coSelectedAliveFrames, frame) / coSelectedUnits.length
        : -1,
      coSelectedObservedLaterFraction: coSelectedUnits.length ? 1 - coSelectedEndedCount / coSelectedUnits.length : -1,
      coSelectedDeadFraction: coSelectedUnits.length
        ? countFramesUpTo(coSelectedDeadFrames, frame + WINDOW_FRAMES) / coSelectedUnits.length
        : -1,
      framesToCoSelectedLastObservation:
        coSelectedEndedCount < coSelectedUnits.length
          ? coSelectedAliveFrames[coSelectedEndedCount] - frame
          : MISSING_VALUE,
      // Position and nearby activity.
      distanceFromStart: getLength(x - startLocation[0], y - startLocation[1]),
      distanceFromLastObservation: getLength(x - lastSeenX, y - lastSeenY),
      damageFraction: accumulator.getDamageFraction(frame),
      totalDamageFraction: accumulator.getDamageFraction(endFrame),
      framesSinceLethalDamage: Math.max(-MISSING_VALUE, frame - accumulator.lethalDamageFrame),
      threat: accumulator.getCumulativeSum(SIGNALS.threat, frame),
      threatFraction: getSignalFraction(SIGNALS.threat, frame),
      laterThreat: sumSignal(SIGNALS.threat, frame, endFrame),
      previousWindowThreat: sumSignal(SIGNALS.threat, frame - WINDOW_FRAMES, frame),
      nextWindowThreat: sumSignal(SIGNALS.threat, frame, frame + WINDOW_FRAMES),
      initialThreat: accumulator.getCumulativeSum(SIGNALS.threat, aliveUntilFrame + TICK_FRAMES),
      confirmedThreat: accumulator.getCumulativeSum(SIGNALS.confirmedThreat, frame),
      confirmedThreatFraction: getSignalFraction(SIGNALS.confirmedThreat, frame),
      attackCommands: accumulator.getCumulativeSum(SIGNALS.attackCommands, frame),
      attackCommandFraction: getSignalFraction(SIGNALS.attackCommands, frame),
      nextWindowAttackCommands: sumSignal(SIGNALS.attackCommands, frame, frame + WINDOW_FRAMES),
      losses: accumulator.getCumulativeSum(SIGNALS.losses, frame),
      lossFraction: getSignalFraction(SIGNALS.losses, frame),
      missedSelections: accumulator.getCumulativeSum(SIGNALS.missedSelections, frame),
      laterMissedSelections: sumSignal(SIGNALS.missedSelections, frame, endFrame),
      missedSameTypeSelections: accumulator.getCumulativeSum(SIGNALS.missedSameTypeSelections, frame),
      nextWindowMissedSameTypeSelections: sumSignal(SIGNALS.missedSameTypeSelections, frame, frame + 2 * WINDOW_FRAMES),
      allies: sumSignal(SIGNALS.allies, frame - TICK_FRAMES, frame),
      initialAllies: accumulator.getCumulativeSum(SIGNALS.allies, aliveUntilFrame),
      laterAllies: sumSignal(SIGNALS.allies, frame + 4 * WINDOW_FRAMES, frame + 4 * WINDOW_FRAMES + TICK_FRAMES),
      groundClickCount: findIndexAfter(groundClicks, frame) - findIndexAfter(groundClicks, aliveUntilFrame),
      framesToNextGroundClick: getFramesUntilNext(groundClicks, frame),
      framesToNextUnitClick: site ? getFramesUntilNext(site.unitClicks, frame) : MISSING_VALUE,
      // The owner's supply and tech requirements.
      maxFreeSupply:
        Math.min(MAX_SUPPLY, playerStatistics.providedSupply[tick]) - playerStatistics.confirmedSupply[tick],
      minFreeSupply:
        Math.min(MAX_SUPPLY, playerStatistics.providedSupply[tick]) -
        playerStatistics.confirmedSupply[tick] -
        playerStatistics.unconfirmedSupply[tick],
      nextWindowProductionCount: countFramesBetween(
        playerStatistics.productionFrames,
        frame,
        frame + 2 * WINDOW_FRAMES,
      ),
      framesToLastRequirement: lastRequiredFrame - frame,
      sameTypeCount,
    }
  }
}
