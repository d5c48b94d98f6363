// Buildings that inherit a tag: a Zerg building keeps its drone's, and a gas building its geyser's.
import { hasTrait } from '../../../../model/unit-types.ts'
import { getDistance } from '../../../../grid/coordinates.ts'
import { compareByFrame } from '../../../../tracking/timeline.ts'
import type { ResolvedCommand, TaggedUnit } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { UNIT_TYPES, UNIT } from '../ids.ts'
import type { CreationCandidate } from '../tag-assignment/creation-candidate.ts'
import { createMessage } from '../../../../model/message.ts'
import { describeUnit } from '../../../../model/message-params.ts'
import { createLifecycleFromCandidate, MIN_CREATION_PROBABILITY } from './initial-lifecycles.ts'
import {
  appendForms,
  createConstructionForms,
  endLifecycle,
  createCompletedForm,
  getLastForm,
  type UnitLifecycle,
} from './unit-lifecycle.ts'
import { NEVER } from '../../../../tracking/unit-tracks.ts'

const findCancelCommand = (
  commands: readonly ResolvedCommand[],
  { frame, type }: CreationCandidate,
  endFrame: number,
): ResolvedCommand | undefined =>
  commands.find(
    (resolved) =>
      resolved.command.kind === 'cancelBuild' &&
      resolved.frame > frame - 48 &&
      resolved.frame < Math.min(endFrame, frame + type.buildFrames),
  )

function addRefineries(
  { neutralTags, terrain }: EstimationInput,
  candidates: readonly CreationCandidate[],
  lifecycles: UnitLifecycle[],
  lifecycleByUnit: ReadonlyMap<TaggedUnit, UnitLifecycle>,
): void {
  const geysers = [...neutralTags.neutralIndexByUnit].filter(
    ([, index]) => index >= 0 && hasTrait(UNIT_TYPES[terrain.map.neutrals[index].type], 'geyser'),
  )
  for (const geyserCandidates of Map.groupBy(candidates, ({ position }) => `${position}`).values()) {
    const position = geyserCandidates[0].position ?? [0, 0]
    const geyser = geysers.find(([, index]) => getDistance(terrain.map.neutrals[index].position, position) < 32)?.[0]
    geyserCandidates.forEach((candidate, index) => {
      const lifecycle = createLifecycleFromCandidate(candidate, null, 1)
      const nextBuildFrame = geyserCandidates[index + 1]?.sourceCommand?.frame ?? NEVER
      const cancelCommand = findCancelCommand(geyser?.commands ?? [], candidate, nextBuildFrame)
      const lastGatherCommand = geyser?.targetingCommands.findLast(
        ({ slot, frame, command }) =>
          slot === candidate.slot && frame < nextBuildFrame && command.kind === 'rightClick',
      )
      if (
        lastGatherCommand &&
        lastGatherCommand.frame > candidate.frame + candidate.type.buildFrames &&
        candidate.prior > 0.5
      ) {
        lifecycle.aliveUntilFrame = lastGatherCommand.frame
        lifecycle.notes.push({ frame: lastGatherCommand.frame, message: createMessage('evidence.lastGathered') })
      }
      if (cancelCommand) endLifecycle(lifecycle, cancelCommand.frame, createMessage('evidence.cancelled'))
      const drone = candidate.producer && candidate.type.race === 'Zerg' && lifecycleByUnit.get(candidate.producer)
      if (drone && candidate.prior > 0.5 && drone.aliveUntilFrame < candidate.frame + 96 && !cancelCommand)
        endLifecycle(drone, Math.max(candidate.frame, drone.aliveUntilFrame), createMessage('evidence.becameExtractor'))
      lifecycles.push(lifecycle)
    })
  }
}

/**
 * Adds each probable candidate as new forms of its drone's lifecycle or, for a gas building or an unidentified drone,
 * as a new entry of `lifecycles`.
 */
export function addInheritedTagBuildings(
  game: EstimationInput,
  inheritedTagCandidates: readonly CreationCandidate[],
  lifecycles: UnitLifecycle[],
  lifecycleByUnit: ReadonlyMap<TaggedUnit, UnitLifecycle>,
): void {
  const probableCandidates = inheritedTagCandidates
    .filter(({ prior }) => prior > MIN_CREATION_PROBABILITY)
    .sort(compareByFrame)
  addRefineries(
    game,
    probableCandidates.filter(({ type }) => hasTrait(type, 'refinery')),
    lifecycles,
    lifecycleByUnit,
  )

  for (const [drone, droneCandidates] of Map.groupBy(
    probableCandidates.filter(({ type }) => !hasTrait(type, 'refinery')),
    ({ producer }) => producer as TaggedUnit,
  )) {
    const lifecycle = lifecycleByUnit.get(drone)
    const isDrone = lifecycle && getLastForm(lifecycle).type.id === UNIT.drone
    const cancelCommands = droneCandidates.map((candidate, index) =>
      findCancelCommand(drone.commands, candidate, droneCandidates[index + 1]?.frame ?? NEVER),
    )
    const finalCandidate = droneCandidates
      .filter((_, index) => !cancelCommands[index])
      .reduce<CreationCandidate | null>(
        (best, candidate) => (!best || candidate.prior >= best.prior ? candidate : best),
        null,
      )
    if (!isDrone) {
      if (finalCandidate) lifecycles.push(createLifecycleFromCandidate(finalCandidate, null, 1))
      continue
    }
    droneCandidates.forEach((candidate, index) => {
      const cancelCommand = cancelCommands[index]
      if (
        candidate.prior < 0.5 ||
        (cancelCommand ? finalCandidate && finalCandidate.frame < candidate.frame : candidate !== finalCandidate) ||
        !candidate.position
      )
        return
      const [x, y] = candidate.position
      appendForms(
        lifecycle,
        ...createConstructionForms(
          candidate.type,
          Math.max(candidate.frame, getLastForm(lifecycle).frame + 1),
          candidate.position,
        ),
      )
      lifecycle.notes.push({
        frame: candidate.sourceCommand?.frame ?? candidate.frame,
        message: createMessage('evidence.morphOrdered', { unit: describeUnit(candidate.type) }),
        x,
        y,
      })
      lifecycle.aliveUntilFrame = Math.max(lifecycle.aliveUntilFrame, candidate.frame)
      if (cancelCommand)
        appendForms(
          lifecycle,
          createCompletedForm(UNIT_TYPES[UNIT.drone], Math.max(cancelCommand.frame, candidate.frame + 1)),
        )
    })
  }
}
