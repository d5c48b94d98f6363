import type { Player } from '../../../../model/replay-info.ts'
import type { UnitType } from '../../../../model/rules.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import type { Pixel } from '../../../../grid/coordinates.ts'
import { getStartingUnitCount } from '../commands/starting-ranks.ts'
import type { ResolvedCommand, TaggedUnit } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { STARTING_TYPES, UNIT_TYPES, UNIT } from '../ids.ts'
import type { NetworkEvaluator } from '../models/network-evaluator.ts'
import { findBuildingCandidates } from './building-candidates.ts'
import { matchTags, type TagMatching } from './match-tags.ts'
import { inferMorphs, HATCH_FRAMES, type Morph } from './infer-morphs.ts'
import { createCandidate, type CreationCandidate } from './creation-candidate.ts'
import { findBuildSites, type BuildSite } from './build-sites.ts'
import { inferProductionQueues } from './production-queues.ts'

export interface TagAssignment extends TagMatching {
  readonly candidates: readonly CreationCandidate[]
  /** Buildings that inherit the tag of a drone or a geyser. */
  readonly inheritedTagCandidates: readonly CreationCandidate[]
  readonly morphs: ReadonlyMap<TaggedUnit, readonly Morph[]>
  readonly buildSites: ReadonlyMap<ResolvedCommand, BuildSite>
}

function createStartingCandidates(
  { startingRanks }: EstimationInput,
  { slot, race, start }: Player,
): CreationCandidate[] {
  const [x, y] = start as Pixel
  const firstRank = startingRanks[slot]
  const createStartingCandidate = (rankOffset: number, id: number, position: Pixel): CreationCandidate =>
    createCandidate({
      kind: 'start',
      slot,
      type: UNIT_TYPES[id],
      frame: 0,
      position,
      allocationRank: firstRank === undefined ? firstRank : firstRank + rankOffset,
    })
  const { hall, worker } = STARTING_TYPES[race]
  // The four workers have the last ranks, and the overlord the rank just before them.
  const firstWorkerOffset = getStartingUnitCount(race) - 4
  const units = [
    createStartingCandidate(0, hall, [x, y]),
    ...[-36, -12, 12, 36].map((dx, workerIndex) =>
      createStartingCandidate(firstWorkerOffset + workerIndex, worker, [x + dx, y + 56]),
    ),
  ]
  return race === 'Zerg'
    ? [...units, createStartingCandidate(firstWorkerOffset - 1, UNIT.overlord, [x, y - 64])]
    : units
}

const hasInheritedTag = ({ type, sourceCommand }: CreationCandidate): boolean =>
  hasTrait(type, 'refinery') || (type.race === 'Zerg' && !isNydusExit(sourceCommand))

/** A nydus canal's exit is built by the first canal, with this order id. */
const NYDUS_EXIT_ORDER_ID = 46
const isNydusExit = (resolved: ResolvedCommand | null): boolean =>
  resolved?.command.kind === 'build' && resolved.command.order === NYDUS_EXIT_ORDER_ID

/** Infers which units were created and when, and assigns a tag to each that a command names. */
export function assignTags(game: EstimationInput, evaluateNetwork: NetworkEvaluator): TagAssignment {
  const buildSites = findBuildSites(game)
  const buildingCandidates = findBuildingCandidates(game, buildSites)
  const queues = inferProductionQueues(game, buildingCandidates)
  const morphs = inferMorphs(game)
  const hatchedTypes = new Map<TaggedUnit, UnitType>()
  const twinCandidates: CreationCandidate[] = []
  for (const [producer, [{ sourceCommand, type, probability }]] of morphs) {
    if (type.builtBy !== UNIT.larva) continue
    hatchedTypes.set(producer, type)
    const frame = sourceCommand.frame + type.buildFrames + HATCH_FRAMES / 2
    if (hasTrait(type, 'twoPerEgg'))
      twinCandidates.push(
        createCandidate({
          kind: 'twin',
          slot: sourceCommand.slot,
          type,
          frame,
          uncertaintyFrames: 24,
          prior: probability,
          producer,
        }),
      )
  }
  const candidates = [
    ...game.players.flatMap((player) => createStartingCandidates(game, player)),
    ...buildingCandidates.filter((candidate) => !hasInheritedTag(candidate)),
    ...queues.flat(),
    ...twinCandidates,
  ]
  return {
    ...matchTags(game, candidates, queues, hatchedTypes, evaluateNetwork),
    candidates,
    inheritedTagCandidates: buildingCandidates.filter(hasInheritedTag),
    morphs,
    buildSites,
  }
}
