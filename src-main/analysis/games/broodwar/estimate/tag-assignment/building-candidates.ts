import { hasTrait } from '../../../../model/unit-types.ts'
import { getDistance, type Frame, type Pixel } from '../../../../grid/coordinates.ts'
import { findIndexAfter } from '../../../../tracking/timeline.ts'
import { isInterruptingCommand, isBuildingCommand } from '../commands/command-predicates.ts'
import { getLastObservedFrame, type ResolvedCommand, type TaggedUnit } from '../commands/command-log.ts'
import { getStartLocation, type EstimationInput } from '../estimation-input.ts'
import { encodeRace } from '../ids.ts'
import type { Features } from '../../../../learning/gradient-boosted-trees.ts'
import { MISSING_VALUE, getFrameGap } from '../models/frame-gaps.ts'
import { createCandidate, type CreationCandidate } from './creation-candidate.ts'
import { isPointInBuildingBox, type BuildSite } from './build-sites.ts'

/** Commands for one site that are less than this far apart are attempts to start the same building. */
const RETRY_WINDOW_FRAMES = 600
/** The maximum number of commands examined when searching forward or backward from a build command. */
const LOOKAHEAD_COMMAND_COUNT = 40
const MIN_BUILD_PROBABILITY = 0.03

function getCommandPosition(
  resolved: ResolvedCommand | undefined,
  buildSites: ReadonlyMap<ResolvedCommand, BuildSite>,
): Pixel | undefined {
  return resolved && ('position' in resolved.command ? resolved.command.position : buildSites.get(resolved)?.position)
}

/**
 * Whether `target` is the building ordered on `site`. It must be the builder, a gas building, or first observed after
 * the command; have no multi-unit selection after the retry window; and have its last click within 32 pixels of the
 * site.
 */
function isBuildingAtSite(
  site: BuildSite,
  { frame }: ResolvedCommand,
  target: TaggedUnit | null,
  builder: TaggedUnit,
): boolean {
  if (
    !target ||
    target.selectCommands.some(
      (selectCommand) => selectCommand.frame > frame + RETRY_WINDOW_FRAMES && selectCommand.members.length > 1,
    )
  )
    return false
  if (target !== builder && target.observedFrames[0] < frame && !hasTrait(site.type, 'refinery')) return false
  const { command } = target.targetingCommands[target.targetingCommands.length - 1]
  return 'position' in command && isPointInBuildingBox(site.type, site.position, command.position, 32)
}

function extractBuildFeatures(
  game: EstimationInput,
  resolved: ResolvedCommand,
  buildSites: ReadonlyMap<ResolvedCommand, BuildSite>,
  sameTypeCommands: readonly ResolvedCommand[],
): Features {
  const { frame, slot } = resolved
  const site = buildSites.get(resolved) as BuildSite
  const [builder] = resolved.selection.members
  const commandIndex = builder.commands.indexOf(resolved, findIndexAfter(builder.commands, frame - 1))
  const laterCommands = builder.commands.slice(commandIndex + 1, commandIndex + LOOKAHEAD_COMMAND_COUNT)
  const earlierCommands = builder.commands.slice(
    Math.max(0, commandIndex - LOOKAHEAD_COMMAND_COUNT),
    Math.max(0, commandIndex),
  )
  const nextInterrupt = laterCommands.find(isInterruptingCommand)
  const nextBuild = laterCommands.find(({ command }) => command.kind === 'build')
  const previousPositioned = earlierCommands.findLast((otherCommand) => getCommandPosition(otherCommand, buildSites))
  const getDistanceToSite = (otherCommand: ResolvedCommand | undefined): number => {
    const position = getCommandPosition(otherCommand, buildSites)
    return position ? getDistance(position, site.position) : MISSING_VALUE
  }
  const lastDistantCommand = earlierCommands.findLast(
    (otherCommand) => getDistanceToSite(otherCommand) > 256 && getDistanceToSite(otherCommand) < MISSING_VALUE,
  )
  const siteCommandIndex = site.commands.indexOf(resolved, findIndexAfter(site.commands, frame - 1))
  const sameTypeIndex = sameTypeCommands.indexOf(resolved, findIndexAfter(sameTypeCommands, frame - 1))
  const conflictIndex = findIndexAfter(site.conflictingCommands, frame)
  const unitClickIndex = findIndexAfter(site.unitClicks, frame)
  const groundClickIndex = findIndexAfter(site.groundClicks, frame + 240)
  const nextSelectCommands = builder.selectCommands
    .slice(findIndexAfter(builder.selectCommands, frame))
    .slice(0, LOOKAHEAD_COMMAND_COUNT)
  return {
    typeId: site.type.id,
    race: encodeRace(site.type),
    minerals: site.type.minerals,
    gas: site.type.gas,
    isAddon: +hasTrait(site.type, 'addon'),
    frame,
    framesUntilLeave: game.leaveFrames[slot] - frame,
    distanceFromStart: getDistance(getStartLocation(game, slot), site.position),
    framesToInterrupt: getFrameGap(nextInterrupt, frame),
    interruptDistance: getDistanceToSite(nextInterrupt),
    isInterruptBuild: +(nextInterrupt === nextBuild),
    interruptSelectionSize: nextInterrupt?.selection.members.length ?? 0,
    hasInterruptTarget: +Boolean(nextInterrupt?.target),
    framesToNextCommand: getFrameGap(laterCommands[0], frame),
    isNextCommandQueued: +(
      laterCommands.length > 0 &&
      'queued' in laterCommands[0].command &&
      laterCommands[0].command.queued
    ),
    framesToNextBuild: getFrameGap(nextBuild, frame),
    nextBuildDistance: getDistanceToSite(nextBuild),
    isNextBuildSameType: +(nextBuild !== undefined && buildSites.get(nextBuild)?.type === site.type),
    framesToBuildingCommand: getFrameGap(laterCommands.find(isBuildingCommand), frame),
    framesToCancel: getFrameGap(
      laterCommands.find(({ command }) => command.kind === 'cancelBuild'),
      frame,
    ),
    framesToNextSelect: getFrameGap(nextSelectCommands[0], frame),
    framesToNextGroupSelect: getFrameGap(
      nextSelectCommands.find(({ members }) => members.length > 1),
      frame,
    ),
    framesToLastObservation: getLastObservedFrame(builder) - frame,
    framesToIndexReuse: builder.nextHolder ? builder.nextHolder.observedFrames[0] - frame : MISSING_VALUE,
    selectionAgeFrames: frame - resolved.selection.frame,
    framesSincePositionCommand: getFrameGap(previousPositioned, frame),
    positionCommandDistance: getDistanceToSite(previousPositioned),
    isPositionCommandBuild: +(previousPositioned?.command.kind === 'build'),
    framesSinceDistantCommand: getFrameGap(lastDistantCommand, frame),
    distantCommandDistance: getDistanceToSite(lastDistantCommand),
    remainingTravelFrames: lastDistantCommand
      ? getDistanceToSite(lastDistantCommand) / 5 -
        (frame - (earlierCommands[earlierCommands.indexOf(lastDistantCommand) + 1] ?? resolved).frame)
      : -MISSING_VALUE,
    framesToRetry: getFrameGap(site.commands[siteCommandIndex + 1], frame),
    framesSinceAttempt: getFrameGap(site.commands[siteCommandIndex - 1], frame),
    framesToNextConflict: getFrameGap(site.conflictingCommands[conflictIndex], frame),
    isNextConflictSameType: +(buildSites.get(site.conflictingCommands[conflictIndex])?.type === site.type),
    framesSinceConflict: getFrameGap(site.conflictingCommands[conflictIndex - 1], frame),
    framesToNextOfType: getFrameGap(sameTypeCommands[sameTypeIndex + 1], frame),
    nextOfTypeDistance: getDistanceToSite(sameTypeCommands[sameTypeIndex + 1]),
    framesSinceLastOfType: getFrameGap(sameTypeCommands[sameTypeIndex - 1], frame),
    earlierOfTypeCount: sameTypeIndex,
    laterOfTypeCount: sameTypeCommands.length - sameTypeIndex,
    framesToNextUnitClick: getFrameGap(site.unitClicks[unitClickIndex], frame),
    framesToClickOnBuilding: getFrameGap(
      site.unitClicks
        .slice(unitClickIndex, unitClickIndex + LOOKAHEAD_COMMAND_COUNT)
        .find(({ target }) => isBuildingAtSite(site, resolved, target, builder)),
      frame,
    ),
    framesToNextGroundClick: getFrameGap(site.groundClicks[groundClickIndex], frame),
    framesToThirdGroundClick: getFrameGap(site.groundClicks[groundClickIndex + 2], frame),
  }
}

/** Returns one candidate per run of build commands for a site, timed by the most probable command of the run. */
export function findBuildingCandidates(
  game: EstimationInput,
  buildSites: ReadonlyMap<ResolvedCommand, BuildSite>,
): CreationCandidate[] {
  const buildCommands = [...buildSites.keys()].filter(
    ({ command, selection }) => command.kind === 'build' && selection.members.length,
  )
  const predictions = new Map<ResolvedCommand, { probability: number; delay: Frame }>()
  for (const sameTypeCommands of Map.groupBy(
    buildCommands,
    (resolved) => `${resolved.slot} ${buildSites.get(resolved)?.type.id}`,
  ).values()) {
    for (const resolved of sameTypeCommands) {
      const features = extractBuildFeatures(game, resolved, buildSites, sameTypeCommands)
      const delay = Math.exp(game.predictOutcome('buildDelay', features, resolved))
      predictions.set(resolved, { probability: game.predictOutcome('buildSuccess', features, resolved), delay })
    }
  }

  const candidates: CreationCandidate[] = []
  for (const { slot, type, position, commands: siteCommands } of new Set(buildSites.values())) {
    let attempts: { resolved: ResolvedCommand; probability: number; delay: Frame }[] = []
    siteCommands.forEach((resolved, index) => {
      const prediction = predictions.get(resolved)
      if (prediction) attempts.push({ resolved, ...prediction })
      const totalProbability = attempts.reduce((sum, { probability }) => sum + probability, 0)
      if (
        !attempts.length ||
        (index + 1 < siteCommands.length &&
          siteCommands[index + 1].frame - resolved.frame < RETRY_WINDOW_FRAMES &&
          attempts.length < LOOKAHEAD_COMMAND_COUNT)
      )
        return
      const bestAttempt = attempts.reduce((a, b) => (b.probability >= a.probability ? b : a))
      attempts = []
      if (totalProbability < MIN_BUILD_PROBABILITY) return
      const [frame, uncertaintyFrames] = [
        Math.round(bestAttempt.resolved.frame + bestAttempt.delay),
        16 + bestAttempt.delay,
      ]
      const producer = bestAttempt.resolved.selection.members[0]
      const prior = Math.min(totalProbability, Math.max(bestAttempt.probability, 0.98))
      candidates.push(
        createCandidate({
          kind: 'built',
          slot,
          type,
          frame,
          uncertaintyFrames,
          prior,
          sourceCommand: bestAttempt.resolved,
          producer,
          position,
        }),
      )
    })
  }
  return candidates
}
