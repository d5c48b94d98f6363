import type { Frame, Pixel } from '../grid/coordinates.ts'
import type { Match } from '../model/match.ts'
import type { GameRules, Race, UnitType } from '../model/rules.ts'
import type { Terrain } from '../terrain/terrain.ts'
import { getPlayer } from '../model/sides.ts'
import type { ThreatModel } from '../threat/threat-model.ts'
import type { ThreatQuery } from '../model/threat-query.ts'
import type { ThreatSource } from '../threat/threat-source.ts'
import type { Sighting, KnownUnit } from '../vision/unit-observation.ts'

/**
 * Everything that a forecast may use: the map, and what one side has observed up to `frame`. It holds no unit tracks,
 * so a replay and a live bot supply it alike.
 */
export interface Knowledge {
  readonly rules: GameRules
  readonly terrain: Terrain
  readonly frame: Frame
  readonly race: Race
  /** The side's own start location, if it has one. */
  readonly start: Pixel | null
  /** The threatened unit type, with its upgrades, and its layer. */
  readonly target: UnitType
  readonly layer: 'ground' | 'air'
  readonly groupSize: number
  /** The type of each of the player's own units and buildings. */
  readonly ownTypes: readonly number[]
  /** Every enemy that is visible or remembered, armed or not, as last observed. */
  readonly enemies: readonly Pick<KnownUnit, 'unit' | 'type' | 'position' | 'observedFrame'>[]
  /** The first observation of each enemy that was ever seen, including those that are gone or dead. */
  readonly sightings: readonly Sighting[]
  /** The enemies that can attack `target`, as last observed. `unit` refers to `enemies`, or is null. */
  readonly sources: readonly ThreatSource[]
  /** 1 for each tile that is visible at `frame`, in row-major order. */
  readonly visibleTiles: Uint8Array
}

export type KnowledgeQuery = ThreatQuery & { readonly player: number; readonly layer: Knowledge['layer'] }

/** Collects what `query.player` knows. Memories do not fade here, because the forecast ages them itself. */
export function collectKnowledge(match: Match, threatModel: ThreatModel, query: KnowledgeQuery): Knowledge {
  const { frame, player, layer, groupSize = 1 } = query
  const knownQuery = { ...query, view: 'known', memoryHalfLife: Infinity } as const
  const { race, start } = getPlayer(match, player)
  const { owner, type } = threatModel.vision.getViewedState(knownQuery).snapshot
  return {
    rules: match.rules,
    terrain: match.terrain,
    frame,
    race,
    start,
    target: threatModel.getTargetType(query),
    layer,
    groupSize,
    ownTypes: [...type.filter((_, row) => owner[row] === player)],
    enemies: threatModel.vision.getKnownEnemies(knownQuery),
    sightings: threatModel.vision.listSightings(player, frame),
    sources: threatModel.getSources(knownQuery),
    visibleTiles: threatModel.vision.getVisibleTiles(player, frame),
  }
}
