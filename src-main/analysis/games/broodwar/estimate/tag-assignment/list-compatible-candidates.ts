import type { UnitType } from '../../../../model/rules.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import { getDistance, TILE_SIZE, type Pixel } from '../../../../grid/coordinates.ts'
import { countFramesUpTo, toSortedFrames } from '../../../../tracking/timeline.ts'
import { getLastObservedFrame, type ResolvedCommand, type TaggedUnit } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { UNIT_TYPES } from '../ids.ts'
import { getTypeConstraints } from './type-constraints.ts'
import { getSelectionPriors, encodeUsagePattern } from './selection-priors.ts'
import type { CreationCandidate } from './creation-candidate.ts'
import type { CompatibleCandidates } from './matching-graph.ts'
import { isPointInBuildingBox } from './build-sites.ts'

/**
 * The likelihood factor for a type that lacks a command that the unit received while certainly alive, or while possibly
 * dead.
 */
const CONFIRMED_VIOLATION_LIKELIHOOD = 1e-4
const UNCONFIRMED_VIOLATION_LIKELIHOOD = 0.05
/** The factor for a building candidate that covers, or does not cover, the position at which the unit was clicked. */
const POSITION_MATCH_LIKELIHOOD = 100
const POSITION_MISMATCH_LIKELIHOOD = 1e-3
/** The factor for a candidate whose player never selected the unit, when another player did. */
const OTHER_OWNER_LIKELIHOOD = 0.3
/** The factor for a starting unit whose known allocation rank matches, or does not match, the tag's. */
const RANK_MATCH_LIKELIHOOD = 1e3
const RANK_MISMATCH_LIKELIHOOD = 1e-5
/** A tag is compared with at most this many of a player's latest building candidates, and as many unit candidates. */
const MAX_CANDIDATES_PER_GROUP = 160
/** A candidate is pruned if its likelihood is at most this fraction of the tag's highest. */
const MIN_RELATIVE_LIKELIHOOD = 2e-4

/** Returns the likelihood of the unit's `usagePattern` and commands given `type`. */
function computeTypeLikelihood(taggedUnit: TaggedUnit, type: UnitType, usagePattern: number): number {
  let likelihood = getSelectionPriors(type).usageFractions[usagePattern]
  for (const [{ types }, confirmedCommand] of getTypeConstraints(taggedUnit))
    if (!types.has(type.id))
      likelihood *= confirmedCommand ? CONFIRMED_VIOLATION_LIKELIHOOD : UNCONFIRMED_VIOLATION_LIKELIHOOD
  return likelihood
}

/**
 * Returns the position of a possible building before any flight: that of its first lift-off, or else of the first click
 * on it.
 */
function findObservedPosition({ commands, targetingCommands }: TaggedUnit): Pixel | null {
  const liftOffCommand = commands.find(({ command }) => command.kind === 'liftOff')
  const { command } = liftOffCommand ?? (targetingCommands[0] as ResolvedCommand | undefined) ?? {}
  return command && 'position' in command ? command.position : null
}

/** Returns a function that gives the likelihood factor for `taggedUnit` being a building of `type` at `position`. */
function createPositionLikelihood(taggedUnit: TaggedUnit): (type: UnitType, position: Pixel) => number {
  const observedPosition = findObservedPosition(taggedUnit)
  if (observedPosition)
    return (type, position) =>
      isPointInBuildingBox(type, position, observedPosition, 32)
        ? POSITION_MATCH_LIKELIHOOD
        : POSITION_MISMATCH_LIKELIHOOD
  const addonCommand = taggedUnit.commands.find(({ command }) => command.kind === 'build')?.command
  if (addonCommand?.kind !== 'build') return () => 1
  const parentPosition: Pixel = [(addonCommand.tile[0] - 2) * TILE_SIZE, (addonCommand.tile[1] + 0.5) * TILE_SIZE]
  return (_, position) => (getDistance(position, parentPosition) < 16 ? POSITION_MATCH_LIKELIHOOD : 0.1)
}

/**
 * One player's building candidates or unit candidates, as indexes sorted by the earliest frame at which each could be
 * observed.
 */
interface CandidateGroup {
  readonly slot: number
  readonly isBuildingGroup: boolean
  readonly candidateIndexes: readonly number[]
  readonly earliestFrames: Int32Array
}

function groupCandidates(candidates: readonly CreationCandidate[]): CandidateGroup[] {
  const earliestFrames = candidates.map(
    ({ sourceCommand, frame, uncertaintyFrames, selectableDelayFrames }) =>
      (sourceCommand?.frame ?? frame - uncertaintyFrames) + selectableDelayFrames,
  )
  const groups = Map.groupBy(
    candidates.keys(),
    (index) => 2 * candidates[index].slot + +hasTrait(candidates[index].type, 'building'),
  )
  return [...groups].map(([key, candidateIndexes]) => {
    candidateIndexes.sort((a, b) => earliestFrames[a] - earliestFrames[b])
    return {
      slot: key >> 1,
      isBuildingGroup: key % 2 === 1,
      candidateIndexes,
      earliestFrames: toSortedFrames(candidateIndexes, (index) => Math.ceil(earliestFrames[index])),
    }
  })
}

/**
 * Returns, for each of `taggedUnits`, the indexes of the `candidates` that could have created it, with their
 * likelihoods.
 */
export function listCompatibleCandidates(
  game: EstimationInput,
  taggedUnits: readonly TaggedUnit[],
  candidates: readonly CreationCandidate[],
): CompatibleCandidates[] {
  const groups = groupCandidates(candidates)
  const typeLikelihoods = new Float64Array(UNIT_TYPES.length)
  const foundIndexes = new Int32Array(groups.length * MAX_CANDIDATES_PER_GROUP)
  const likelihoods = new Float64Array(foundIndexes.length)
  return taggedUnits.map((taggedUnit) => {
    const usagePattern = encodeUsagePattern(game, taggedUnit)
    const getPositionLikelihood = createPositionLikelihood(taggedUnit)
    const earliestReuseFrame = taggedUnit.previousHolder ? getLastObservedFrame(taggedUnit.previousHolder) : -1
    let count = 0
    typeLikelihoods.fill(0)
    for (const { slot, isBuildingGroup, candidateIndexes, earliestFrames } of groups) {
      if (taggedUnit.owner >= 0 && slot !== taggedUnit.owner) continue
      const isSelectedOnlyByOthers =
        taggedUnit.owner < 0 &&
        taggedUnit.selectCommands.length &&
        taggedUnit.selectCommands.every((selectCommand) => selectCommand.slot !== slot)
      const endIndex = countFramesUpTo(earliestFrames, taggedUnit.observedFrames[0] + 8)
      for (let index = Math.max(0, endIndex - MAX_CANDIDATES_PER_GROUP); index < endIndex; index++) {
        const { kind, type, frame, uncertaintyFrames, selectableDelayFrames, producer, allocationRank, position } =
          candidates[candidateIndexes[index]]
        if (
          frame + uncertaintyFrames + selectableDelayFrames < earliestReuseFrame ||
          producer === taggedUnit ||
          (kind === 'start' && taggedUnit.generation > 1)
        )
          continue
        typeLikelihoods[type.id] ||= computeTypeLikelihood(taggedUnit, type, usagePattern)
        const rankLikelihood =
          allocationRank === undefined
            ? 1
            : allocationRank === taggedUnit.allocationRank
              ? RANK_MATCH_LIKELIHOOD
              : RANK_MISMATCH_LIKELIHOOD
        const positionLikelihood = isBuildingGroup && position ? getPositionLikelihood(type, position) : 1
        foundIndexes[count] = candidateIndexes[index]
        likelihoods[count++] =
          typeLikelihoods[type.id] *
          rankLikelihood *
          positionLikelihood *
          (isSelectedOnlyByOthers ? OTHER_OWNER_LIKELIHOOD : 1)
      }
    }
    return pruneCandidates(foundIndexes, likelihoods, count)
  })
}

function pruneCandidates(candidateIndexes: Int32Array, likelihoods: Float64Array, count: number): CompatibleCandidates {
  let maxLikelihood = 0
  for (let index = 0; index < count; index++) if (likelihoods[index] > maxLikelihood) maxLikelihood = likelihoods[index]
  const retained = { candidateIndexes: new Array<number>(), likelihoods: new Array<number>() }
  for (let index = 0; index < count; index++) {
    if (likelihoods[index] <= maxLikelihood * MIN_RELATIVE_LIKELIHOOD) continue
    retained.candidateIndexes.push(candidateIndexes[index])
    retained.likelihoods.push(likelihoods[index])
  }
  return retained
}
