// The input of the match network, for one tag and one candidate that may have created its unit.
import { computeCentroid } from '../../../../grid/centroid.ts'
import { getDistance, type Frame, type Pixel } from '../../../../grid/coordinates.ts'
import { countFramesBetween, countFramesUpTo, findLatestEvent, toSortedFrames } from '../../../../tracking/timeline.ts'
import { getLastObservedFrame, getOrderId, isClick, type TaggedUnit } from '../commands/command-log.ts'
import { isRallyCommand } from '../commands/command-predicates.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { ORDER, UNIT_TYPES } from '../ids.ts'
import { toLogFeature } from '../models/network-evaluator.ts'
import type { TypeDistribution } from './co-selection-model.ts'
import type { CreationCandidate } from './creation-candidate.ts'

/** What the previous round of matching believes. Both lists are indexed by unit id. */
export interface MatchBeliefs {
  readonly distributions: readonly TypeDistribution[]
  readonly likelyCandidates: readonly (CreationCandidate | undefined)[]
  /** The posterior mean of the creation frame, or NaN for a unit that needs no candidate. */
  readonly creationFrames: Float64Array
}

/** The typical time from a unit's last observation until its death. */
const TYPICAL_DEATH_DELAY_FRAMES = 360
/** Bound the work per tag. */
const [MAX_SELECT_COMMAND_COUNT, MAX_COMMAND_COUNT] = [16, 48]

const toSignedFeature = (value: number, scale: number): number => Math.asinh(value / scale)
const getCompletionFrame = ({ frame, selectableDelayFrames }: CreationCandidate): Frame => frame + selectableDelayFrames
const computeMean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length
const getClickPosition = (resolved: TaggedUnit['commands'][number] | undefined): Pixel | null =>
  resolved && 'position' in resolved.command ? resolved.command.position : null
const toDistanceFeature = (from: Pixel | null, to: Pixel | null): number =>
  from && to ? toLogFeature(getDistance(from, to), 128) - 1.5 : 0

/** Returns the least absolute difference between `frame` and one of `frames`, as a feature that is 0 if there is none. */
function toProximityFeature(frames: readonly Frame[], frame: Frame): number {
  let gap = Infinity
  for (const other of frames) gap = Math.min(gap, Math.abs(other - frame))
  return 1 / (1 + gap / 240)
}

export class MatchFeatureExtractor {
  readonly #game: EstimationInput
  readonly #beliefs: MatchBeliefs
  /** By slot, the frames at which the player first selected a unit, and those at which they did so in a group. */
  readonly #firstSelectFrames: Int32Array[] = []
  readonly #firstGroupSelectFrames: Int32Array[] = []
  /** The estimated frames at which an index that is reused later was freed, was reused, and was first allocated. */
  readonly #releaseFrames: Int32Array
  readonly #reuseFrames: Int32Array
  readonly #firstAllocationFrames: Int32Array
  readonly #rallyPoints = new Map<CreationCandidate, Pixel | null>()

  /** The state of the unit last passed to `loadUnit`. */
  #unit!: TaggedUnit
  #unitFeatures: number[] = []
  /** The completion frames of the units that were first selected with it, and where its first group was. */
  #siblingFrames: Frame[] = []
  #siblingMeanFrame = NaN
  #groupPosition: Pixel | null = null
  #firstMembers: readonly TaggedUnit[] = []
  #firstDestination: Pixel | null = null
  /** The frames at which the indexes of its previous holder's last group were reused. */
  #neighborReuseFrames: Frame[] = []
  #neighborMeanFrame = NaN
  /** By type id: its mean fraction among the other members of the unit's groups, its first fraction, and its highest. */
  readonly #meanFractions = new Float64Array(UNIT_TYPES.length)
  readonly #firstFractions = new Float64Array(UNIT_TYPES.length)
  readonly #purities = new Float64Array(UNIT_TYPES.length)
  readonly #groupCounts = new Float64Array(UNIT_TYPES.length)

  constructor(game: EstimationInput, beliefs: MatchBeliefs, firstAllocationFrames: readonly Frame[]) {
    this.#game = game
    this.#beliefs = beliefs
    for (const { slot } of game.players) {
      const units = game.taggedUnits.filter(({ owner, selectCommands }) => owner === slot && selectCommands.length)
      const groups = new Set(
        units.map(({ selectCommands }) => selectCommands[0]).filter(({ members }) => members.length > 1),
      )
      this.#firstSelectFrames[slot] = toSortedFrames(units, ({ observedFrames }) => observedFrames[0])
      this.#firstGroupSelectFrames[slot] = toSortedFrames([...groups], ({ frame }) => frame)
    }
    const releasedUnits = game.taggedUnits.filter(({ nextHolder }) => nextHolder)
    this.#releaseFrames = toSortedFrames(releasedUnits, (unit) => this.#getReleaseFrame(unit))
    this.#reuseFrames = toSortedFrames(releasedUnits, ({ nextHolder }) =>
      this.#getCreationFrame(nextHolder as TaggedUnit),
    )
    this.#firstAllocationFrames = Int32Array.from(firstAllocationFrames).sort()
  }

  loadUnit(unit: TaggedUnit): void {
    const { likelyCandidates, creationFrames } = this.#beliefs
    const { previousHolder, selectCommands, commands } = unit
    const firstFrame = unit.observedFrames[0]
    this.#unit = unit
    this.#firstMembers = selectCommands.at(0)?.members ?? []
    this.#firstDestination = getClickPosition(commands.at(0))
    this.#siblingFrames = []
    const positions: Pixel[] = []
    for (const member of this.#firstMembers) {
      if (member === unit) continue
      const candidate = likelyCandidates[member.id]
      const lastCommand = findLatestEvent(member.commands, firstFrame - 1)
      const position = lastCommand ? getClickPosition(lastCommand) : candidate && this.#findRallyPoint(candidate)
      if (position) positions.push(position)
      if (candidate && member.observedFrames[0] === firstFrame)
        this.#siblingFrames.push(creationFrames[member.id] + candidate.selectableDelayFrames)
    }
    this.#siblingMeanFrame = computeMean(this.#siblingFrames)
    this.#groupPosition = positions.length ? computeCentroid(positions) : null
    this.#neighborReuseFrames = (previousHolder?.selections.at(-1)?.members ?? []).flatMap((member) =>
      member !== previousHolder &&
      member.nextHolder &&
      Math.abs(getLastObservedFrame(member) - getLastObservedFrame(previousHolder as TaggedUnit)) <
        TYPICAL_DEATH_DELAY_FRAMES
        ? this.#getCreationFrame(member.nextHolder)
        : [],
    )
    this.#neighborMeanFrame = computeMean(this.#neighborReuseFrames)
    this.#loadGroupTypes(unit)
    this.#unitFeatures = this.#describeUnit(unit)
  }

  /** `probability` is that of the match in the previous round. */
  extractFeatures(candidate: CreationCandidate, probability: number, coSelectionLikelihood: number): number[] {
    const { previousHolder, observedFrames } = this.#unit
    const { frame, slot, type, producer, prior } = candidate
    const completionFrame = getCompletionFrame(candidate)
    const delayFrames = observedFrames[0] - completionFrame
    const releaseFrame = previousHolder ? this.#getReleaseFrame(previousHolder) : frame
    const rallyPoint = this.#findRallyPoint(candidate)
    const origin = this.#getProducerPosition(candidate)
    const travelFrames = rallyPoint && origin && type.speed ? getDistance(origin, rallyPoint) / type.speed : 0
    const countSince = (frames: Int32Array): number =>
      countFramesBetween(frames, completionFrame, observedFrames[0] - 1)
    return [
      Math.log(probability),
      Math.log(prior / (1.01 - prior)),
      toLogFeature(candidate.uncertaintyFrames, 48),
      // The time until the first selection, and the chances to be selected that it missed.
      toSignedFeature(delayFrames, 48),
      toSignedFeature(delayFrames - travelFrames, 192),
      toLogFeature(travelFrames, 96),
      toLogFeature(countSince(this.#firstSelectFrames[slot]), 2),
      toLogFeature(countSince(this.#firstGroupSelectFrames[slot]), 1),
      // Freed indexes form a stack, so an index is reused once those that were freed after it have been.
      previousHolder ? toSignedFeature(frame - getLastObservedFrame(previousHolder), 120) : 0,
      toSignedFeature(this.#getStackDepth(frame) - this.#getStackDepth(releaseFrame), 3),
      toLogFeature(countFramesBetween(this.#reuseFrames, releaseFrame, frame), 3),
      toLogFeature(countFramesBetween(this.#firstAllocationFrames, releaseFrame, frame), 1),
      toLogFeature(countFramesBetween(this.#firstAllocationFrames, frame - 96, frame + 96), 1),
      toProximityFeature(this.#neighborReuseFrames, frame),
      toSignedFeature(frame - this.#neighborMeanFrame, 240) || 0,
      // The units that were first selected with it.
      toProximityFeature(this.#siblingFrames, completionFrame),
      toSignedFeature(completionFrame - this.#siblingMeanFrame, 240) || 0,
      +(producer !== null && this.#firstMembers.includes(producer)),
      toDistanceFeature(rallyPoint, this.#groupPosition),
      toDistanceFeature(origin, this.#groupPosition),
      toDistanceFeature(rallyPoint, this.#firstDestination),
      // The types of the units in its groups.
      Math.log(coSelectionLikelihood + 1e-6),
      this.#meanFractions[type.id],
      this.#firstFractions[type.id],
      toLogFeature(this.#purities[type.id], 1),
      ...this.#unitFeatures,
    ]
  }

  /** The features that do not depend on the candidate. They count through the embedding of its type. */
  #describeUnit(unit: TaggedUnit): number[] {
    const { previousHolder, selectCommands, generation } = unit
    const commands = unit.commands.slice(0, MAX_COMMAND_COUNT)
    const counts = { attackMove: 0, ownTarget: 0, neutralTarget: 0, enemyTarget: 0, stationary: 0, alone: 0 }
    for (const resolved of commands) {
      const { command, target, selection } = resolved
      if (selection.members.length === 1) counts.alone++
      if (getOrderId(resolved) === ORDER.attackMove) counts.attackMove++
      else if (!isClick(command)) counts.stationary++
      else if (target && this.#game.neutralTags.neutralIndexByUnit.has(target)) counts.neutralTarget++
      else if (target) counts[target.owner === unit.owner ? 'ownTarget' : 'enemyTarget']++
    }
    return [
      ...Object.values(counts).map((count) => Math.sqrt(count / (commands.length + 1))),
      toLogFeature(commands.length, 1),
      toLogFeature(selectCommands.length, 1),
      toLogFeature(selectCommands.filter(({ members }) => members.length === 1).length, 1),
      toLogFeature(this.#firstMembers.length, 1),
      toLogFeature(this.#siblingFrames.length, 1),
      toLogFeature(unit.targetingCommands.length, 1),
      toLogFeature(getLastObservedFrame(unit) - unit.observedFrames[0], 480),
      +(previousHolder === null),
      toLogFeature(generation - (previousHolder?.generation ?? 0) - 1, 1),
    ]
  }

  /** A group of one type is common, because a double click selects by type. Its purity is the evidence for that. */
  #loadGroupTypes(unit: TaggedUnit): void {
    const counts = this.#groupCounts
    for (const fractions of [this.#meanFractions, this.#firstFractions, this.#purities]) fractions.fill(0)
    const groups = unit.selectCommands.filter(({ members }) => members.length > 1).slice(0, MAX_SELECT_COMMAND_COUNT)
    groups.forEach(({ members }, groupIndex) => {
      const types: number[] = []
      for (const member of members) {
        for (const { type, probability } of member === unit ? [] : this.#beliefs.distributions[member.id]) {
          if (!counts[type]) types.push(type)
          counts[type] += probability
        }
      }
      for (const type of types) {
        const fraction = counts[type] / (members.length - 1)
        this.#meanFractions[type] += fraction / groups.length
        if (!groupIndex) this.#firstFractions[type] = fraction
        this.#purities[type] = Math.max(this.#purities[type], counts[type] * fraction ** 4)
        counts[type] = 0
      }
    })
  }

  #getCreationFrame({ id, observedFrames }: TaggedUnit): Frame {
    return this.#beliefs.creationFrames[id] || observedFrames[0]
  }

  #getReleaseFrame(unit: TaggedUnit): Frame {
    return getLastObservedFrame(unit) + TYPICAL_DEATH_DELAY_FRAMES
  }

  #getStackDepth(frame: Frame): number {
    return countFramesUpTo(this.#releaseFrames, frame) - countFramesUpTo(this.#reuseFrames, frame)
  }

  #getProducerPosition({ kind, producer, position }: CreationCandidate): Pixel | null {
    return kind === 'trained' && producer ? (this.#beliefs.likelyCandidates[producer.id]?.position ?? null) : position
  }

  /** Returns where the candidate's unit goes without an order. */
  #findRallyPoint(candidate: CreationCandidate): Pixel | null {
    return this.#rallyPoints.getOrInsertComputed(candidate, ({ kind, producer }) => {
      const completionFrame = getCompletionFrame(candidate)
      const rallyCommand = (kind === 'trained' ? producer?.commands : undefined)?.findLast(
        (resolved) =>
          resolved.frame <= completionFrame && (resolved.command.kind === 'rightClick' || isRallyCommand(resolved)),
      )
      return getClickPosition(rallyCommand) ?? this.#getProducerPosition(candidate)
    })
  }
}
