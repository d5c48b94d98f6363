import type { Field } from '../grid/field.ts'
import type { Match } from '../model/match.ts'
import type { UnitType } from '../model/rules.ts'
import { getUnitTypeById, hasTrait } from '../model/unit-types.ts'
import type { Snapshot } from '../tracking/snapshot.ts'
import { CLOAKED } from '../tracking/unit-tracks.ts'
import { VisionModel } from '../vision/vision-model.ts'
import { createThreatContext } from './threat-context.ts'
import { getDefaultTargetType } from '../combat/damage.ts'
import { listDamageSources, listDetectionSources } from './list-sources.ts'
import { getPlayer } from '../model/sides.ts'
import { spreadSources } from './spread-sources.ts'
import type { ThreatQuery } from '../model/threat-query.ts'
import { ThreatRaster } from './threat-raster.ts'
import type { ThreatSource } from './threat-source.ts'
import { UpgradedStatsCache } from '../combat/upgraded-stats-cache.ts'

/**
 * Computes which enemies can attack which positions, at any frame of one match. See docs/internals/threat.md for the
 * formulas.
 */
export class ThreatModel {
  readonly vision: VisionModel
  readonly #match: Match
  readonly #statsCache: UpgradedStatsCache
  #raster?: ThreatRaster

  constructor(match: Match, vision = new VisionModel(match)) {
    this.vision = vision
    this.#match = match
    this.#statsCache = new UpgradedStatsCache(match)
  }

  /**
   * Returns the expected damage per second to the target unit centered in each walk cell. The next call overwrites the values.
   */
  computeField(query: ThreatQuery): Field {
    const sources = this.getSources(query)
    this.#raster ??= new ThreatRaster(this.#match.terrain.width, this.#match.terrain.height)
    return this.#raster.rasterizeSources(query.layer === 'detection' ? sources : spreadSources(sources))
  }

  /**
   * Returns what can damage the target unit, or the detectors if `query.layer` is `detection`. `getDamageAt` evaluates
   * one source at one position.
   */
  getSources(query: ThreatQuery): ThreatSource[] {
    const { player: owner, layer, groupSize: size = 1 } = query
    const type = this.getTargetType(query)
    const context = createThreatContext(this.#match, this.vision, this.#statsCache, query)
    if (layer === 'detection') return listDetectionSources(context, { type, owner })
    const isCloaked = isCloakedTarget(type, owner, context.snapshot)
    return listDamageSources(context, { type, owner, layer, isCloaked, size })
  }

  /** Returns the threatened unit type with its owner's upgrades: `query.unit`, or the default for the player's race. */
  getTargetType({ frame, player, layer, unit }: ThreatQuery): UnitType {
    const race = player === null ? 'Terran' : getPlayer(this.#match, player).race
    const type =
      unit === undefined
        ? getDefaultTargetType(this.#match.rules, race, layer)
        : getUnitTypeById(this.#match.rules, unit)
    return this.#statsCache.getLookup(frame)(player, type.id)
  }
}

/** A type that can cloak counts as cloaked while `owner` has a cloaked unit of that type. */
function isCloakedTarget(target: UnitType, owner: number | null, snapshot: Snapshot | null): boolean {
  if (hasTrait(target, 'cloaked')) return true
  if (!snapshot || !hasTrait(target, 'canCloak')) return false
  return snapshot.type.some(
    (type, row) => type === target.id && snapshot.owner[row] === owner && snapshot.flags[row] & CLOAKED,
  )
}
