// Derives the training label for each model query from the engine's ground truth.
import {
  getOrderId,
  type ResolvedCommand,
  type TaggedUnit,
} from '../../src-main/analysis/games/broodwar/estimate/commands/command-log.ts'
import type { EstimationInput } from '../../src-main/analysis/games/broodwar/estimate/estimation-input.ts'
import { ORDER, UNIT_TYPES, UNIT } from '../../src-main/analysis/games/broodwar/estimate/ids.ts'
import type { ModelQueries, ModelName } from '../../src-main/analysis/games/broodwar/estimate/models/predictor.ts'
import {
  getLastForm,
  type UnitLifecycle,
} from '../../src-main/analysis/games/broodwar/estimate/lifecycle/unit-lifecycle.ts'
import { getBuildingCenter, hasTrait } from '../../src-main/analysis/model/unit-types.ts'
import { getDistance } from '../../src-main/analysis/grid/coordinates.ts'
import { compareByFrame } from '../../src-main/analysis/tracking/timeline.ts'
import { HIDDEN } from '../../src-main/analysis/tracking/unit-tracks.ts'
import { getTrueState, TRUTH_STEP_FRAMES, createTagLookup, type TrueUnit, type GroundTruth } from './ground-truth.ts'

/** One labeling function per model. Each returns null if the ground truth does not determine the label. */
export type Labelers = { readonly [Name in ModelName]: (query: ModelQueries[Name]) => number | null }

interface TypeAppearance {
  readonly unit: TrueUnit
  readonly frame: number
  readonly type: number
  readonly x: number
  readonly y: number
}

/** Returns every sample at which a unit first appears or changes type, sorted by frame. */
function listTypeAppearances({ units }: GroundTruth): TypeAppearance[] {
  const appearances: TypeAppearance[] = []
  for (const unit of units) {
    for (let frame = unit.first, previousType = -1; frame <= unit.last; frame += TRUTH_STEP_FRAMES) {
      const { type, x, y } = getTrueState(unit, frame)
      if (type !== previousType) appearances.push({ unit, frame, type, x, y })
      previousType = type
    }
  }
  return appearances.sort(compareByFrame)
}

/**
 * Attributes each appearance to the last earlier command among its possible causes that has no appearance yet, if the
 * delay is below `maxDelayFrames`.
 */
function attributeToCommands(
  appearances: readonly TypeAppearance[],
  getPossibleCauses: (appearance: TypeAppearance) => readonly ResolvedCommand[],
  maxDelayFrames: number,
): Map<ResolvedCommand, TypeAppearance> {
  const appearanceByCommand = new Map<ResolvedCommand, TypeAppearance>()
  for (const appearance of appearances) {
    const resolved = getPossibleCauses(appearance).findLast(
      (cause) => cause.frame < appearance.frame && !appearanceByCommand.has(cause),
    )
    if (resolved && appearance.frame - resolved.frame < maxDelayFrames) appearanceByCommand.set(resolved, appearance)
  }
  return appearanceByCommand
}

export function createLabelers(
  truth: GroundTruth,
  { resolvedCommands }: Pick<EstimationInput, 'resolvedCommands'>,
): Labelers & {
  findTrueUnit(lifecycle: UnitLifecycle): TrueUnit | undefined
  getTagHolder(taggedUnit: TaggedUnit): TrueUnit | undefined
} {
  const findUnitByTag = createTagLookup(truth)
  const getTagHolder = (taggedUnit: TaggedUnit): TrueUnit | undefined =>
    findUnitByTag(taggedUnit.tag, taggedUnit.observedFrames[0])
  const appearances = listTypeAppearances(truth)
  const appearancesByType = Map.groupBy(appearances, ({ type, unit }) => `${unit.owner} ${type}`)
  const commandsByProduct = Map.groupBy(resolvedCommands, ({ command, slot, selection, frame }) => {
    if (command.kind === 'build' && UNIT_TYPES[command.type])
      return `${slot} ${command.type} ${getBuildingCenter(UNIT_TYPES[command.type], command.tile)}`
    const producer = command.kind === 'train' && selection.members[0] && getTagHolder(selection.members[0])
    return producer
      ? `${slot} ${command.type} ${getTrueState(producer, frame).x},${getTrueState(producer, frame).y}`
      : ''
  })
  const getPossibleCauses = ({ unit, type, x, y }: TypeAppearance): ResolvedCommand[] =>
    commandsByProduct.get(`${unit.owner} ${type} ${x},${y}`) ?? []
  const builtByCommand = attributeToCommands(
    appearances.filter(({ type }) => hasTrait(UNIT_TYPES[type], 'building')),
    getPossibleCauses,
    1500,
  )
  const trainedByCommand = attributeToCommands(
    appearances.filter(({ unit, frame }) => frame === unit.first && getTrueState(unit, frame).flags & HIDDEN),
    getPossibleCauses,
    6000,
  )
  const layMineCommands = resolvedCommands.filter((resolved) => getOrderId(resolved) === ORDER.layMine)
  const minesByCommand = Map.groupBy(
    appearances.filter(({ type }) => type === UNIT.mine),
    ({ frame, x, y }) => {
      const getAttributionCost = ({ command, frame: commandFrame }: ResolvedCommand): number =>
        'position' in command && commandFrame < frame
          ? getDistance(command.position, [x, y]) + (frame - commandFrame) / 4
          : Infinity
      return layMineCommands
        .filter((resolved) => getAttributionCost(resolved) < 200)
        .sort((a, b) => getAttributionCost(a) - getAttributionCost(b))[0]
    },
  )
  const toLabel = (frame: number, label: number | boolean): number | null => (frame > truth.validUntil ? null : +label)

  const matchedUnits = new Set(resolvedCommands.flatMap(({ selection }) => selection.members).map(getTagHolder))
  const untaggedMatches = new Map<UnitLifecycle, TrueUnit | undefined>()
  function findTrueUnit(lifecycle: UnitLifecycle): TrueUnit | undefined {
    if (lifecycle.taggedUnit) return getTagHolder(lifecycle.taggedUnit)
    if (untaggedMatches.has(lifecycle)) return untaggedMatches.get(lifecycle)
    const { type, frame, position } = lifecycle.forms[0]
    const maxDistance = position ? 16 : hasTrait(type, 'mine') ? 96 : Infinity
    const getMatchCost = (appearance: TypeAppearance): number =>
      Math.abs(appearance.frame - frame) +
      (maxDistance < Infinity ? getDistance([appearance.x, appearance.y], lifecycle.position) : 0)
    const appearance = appearancesByType
      .get(`${lifecycle.slot} ${type.id}`)
      ?.filter(
        ({ unit, x, y }) =>
          (position || !matchedUnits.has(unit)) &&
          Math.hypot(x - lifecycle.position[0], y - lifecycle.position[1]) < maxDistance,
      )
      .filter((appearance) => Math.abs(appearance.frame - frame) < 600)
      .sort((a, b) => getMatchCost(a) - getMatchCost(b))[0]
    if (appearance) matchedUnits.add(appearance.unit)
    untaggedMatches.set(lifecycle, appearance?.unit)
    return appearance?.unit
  }
  const getSurvivalLabel = ({ lifecycle, frame }: ModelQueries['armySurvival']): number | null => {
    const unit = findTrueUnit(lifecycle)
    const { type } = getLastForm(lifecycle)
    // A true unit that is still a larva counts as not alive, as does one that is a building when the estimate is not,
    // or the reverse.
    const trueType = unit && UNIT_TYPES[getTrueState(unit, frame + TRUTH_STEP_FRAMES).type]
    const isSameCategory =
      trueType && trueType.id !== UNIT.larva && hasTrait(trueType, 'building') === hasTrait(type, 'building')
    return toLabel(frame, Boolean(unit && isSameCategory && frame < unit.last + TRUTH_STEP_FRAMES / 2))
  }

  return {
    findTrueUnit,
    getTagHolder,
    buildSuccess: (resolved) => toLabel(resolved.frame + TRUTH_STEP_FRAMES, builtByCommand.has(resolved)),
    buildDelay: (resolved) =>
      builtByCommand.has(resolved)
        ? Math.log(
            Math.max(
              8,
              (builtByCommand.get(resolved) as TypeAppearance).frame - TRUTH_STEP_FRAMES / 2 - resolved.frame,
            ),
          )
        : null,
    trainSuccess: (resolved) => toLabel(resolved.frame + 600, trainedByCommand.has(resolved)),
    morphSuccess: ({ taggedUnit, resolved }) => {
      const unit = getTagHolder(taggedUnit)
      if (!unit || resolved.command.kind !== 'unitMorph') return null
      const type = UNIT_TYPES[resolved.command.type]
      const nextSampleFrame = Math.floor(resolved.frame / TRUTH_STEP_FRAMES) * TRUTH_STEP_FRAMES + TRUTH_STEP_FRAMES
      const hatchedTypeId = getTrueState(unit, nextSampleFrame + type.buildFrames + 2 * TRUTH_STEP_FRAMES).type
      const isEgg = (id: number): boolean => id !== UNIT.larva && hasTrait(UNIT_TYPES[id], 'egg')
      const hasStartedMorph =
        isEgg(getTrueState(unit, nextSampleFrame).type) &&
        (nextSampleFrame - TRUTH_STEP_FRAMES < unit.first ||
          !isEgg(getTrueState(unit, nextSampleFrame - TRUTH_STEP_FRAMES).type))
      const isLastAttempt = !taggedUnit.commands.some(
        ({ command, frame }) =>
          command.kind === 'unitMorph' && command.type === type.id && frame > resolved.frame && frame < nextSampleFrame,
      )
      const isExpectedType =
        hatchedTypeId === type.id ||
        isEgg(hatchedTypeId) ||
        (type.id === UNIT.drone && hasTrait(UNIT_TYPES[hatchedTypeId], 'building'))
      return toLabel(nextSampleFrame, hasStartedMorph && isLastAttempt && isExpectedType)
    },
    mineSuccess: ({ resolved, rank }) =>
      toLabel(resolved.frame + 240, rank < (minesByCommand.get(resolved)?.length ?? 0)),
    armySurvival: getSurvivalLabel,
    workerSurvival: getSurvivalLabel,
    buildingSurvival: getSurvivalLabel,
    mineSurvival: getSurvivalLabel,
  }
}
