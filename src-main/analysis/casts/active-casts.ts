import type { Frame, Pixel } from '../grid/coordinates.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import type { Match } from '../model/match.ts'
import type { GameRules, UnitType } from '../model/rules.ts'
import type { Cast, SpellArea } from '../model/spells.ts'
import { hasTrait } from '../model/unit-types.ts'
import { createSnapshot, findKeyIndex, getUnitPosition, isAliveAtFrame, type Snapshot } from '../tracking/snapshot.ts'
import { CLOAKED, COMPLETED, HIDDEN, type UnitTracks } from '../tracking/unit-tracks.ts'

/** A cast with its tags resolved to the track indexes `units`. */
interface ResolvedCast {
  readonly cast: Cast
  readonly units: readonly number[]
}

export interface ActiveCast extends ResolvedCast {
  /** The center of the area at the requested frame. Null for a spell without an area. */
  readonly center: Pixel | null
}

/** Returns a function that finds the unit that holds `tag` at `frame`. */
export const getTagResolver = memoizeByObject((tracks: UnitTracks) => {
  const unitsByTag = Map.groupBy(tracks.tag.keys(), (unit) => tracks.tag[unit])
  return (tag: number, frame: Frame): number | undefined =>
    unitsByTag.get(tag)?.find((unit) => isAliveAtFrame(tracks, unit, frame))
})

function* generateAuras({ rules, tracks }: Match): Iterable<ResolvedCast> {
  for (let unit = 0; unit < tracks.count; unit++) {
    const spell = rules.combat.auras[rules.units[tracks.keyType[tracks.firstKey[unit]]].name]
    if (!spell) continue
    const [frame, endFrame] = [tracks.keyFrame[tracks.firstKey[unit]], tracks.death[unit]]
    yield { cast: { spell, owner: tracks.owner[unit], frame, endFrame, position: null, tags: [] }, units: [unit] }
  }
}

const resolveCasts = memoizeByObject((match: Match): ResolvedCast[] => {
  const findUnit = getTagResolver(match.tracks)
  const casts = (match.casts ?? []).map((cast) => ({
    cast,
    units: cast.tags.flatMap((tag) => findUnit(tag, cast.frame) ?? []),
  }))
  return [...casts, ...generateAuras(match)]
})

/** Lists the casts and auras of all players that are in effect at `frame`. */
export function listActiveCasts(match: Match, frame: Frame): ActiveCast[] {
  const { tracks } = match
  const activeCasts: ActiveCast[] = []
  for (const { cast, units } of resolveCasts(match)) {
    if (frame < cast.frame || frame >= cast.endFrame) continue
    const { onCarrierDeath } = cast.spell
    const carrier = onCarrierDeath && units.at(0)
    if (carrier === undefined) {
      if (onCarrierDeath !== 'ends') activeCasts.push({ cast, units, center: cast.position })
      continue
    }
    const flags = tracks.keyFlags[findKeyIndex(tracks, carrier, frame)]
    if ((flags & (COMPLETED | HIDDEN)) !== COMPLETED || (onCarrierDeath === 'ends' && frame >= tracks.death[carrier]))
      continue
    activeCasts.push({ cast, units, center: getUnitPosition(tracks, carrier, Math.min(frame, tracks.death[carrier])) })
  }
  return activeCasts
}

/** Whether the box of `type`, centered at (x, y), touches the area of `activeCast`. */
export function isInCastArea({ cast, center }: ActiveCast, { box }: UnitType, x: number, y: number): boolean {
  if (!center) return false
  const { halfWidth, halfHeight, radius } = cast.spell.area as SpellArea
  const dx = Math.max(0, center[0] - halfWidth - x - box[2], x - box[0] - center[0] - halfWidth)
  const dy = Math.max(0, center[1] - halfHeight - y - box[3], y - box[1] - center[1] - halfHeight)
  return dx * dx + dy * dy <= radius * radius
}

/** Returns the tags of the other players' units in the area of `cast` at its first frame. */
export function listTagsInArea(rules: GameRules, tracks: UnitTracks, cast: Cast): number[] {
  const { count, unit, owner, type, x, y, flags } = createSnapshot(tracks, cast.frame)
  const activeCast = { cast, units: [], center: cast.position }
  const tags: number[] = []
  for (let row = 0; row < count; row++)
    if (
      owner[row] !== cast.owner &&
      !(flags[row] & HIDDEN) &&
      isInCastArea(activeCast, rules.units[type[row]], x[row], y[row])
    )
      tags.push(tracks.tag[unit[row]])
  return tags
}

/** Whether `activeCast` is a cloaking field that cloaks the units of `type` that belong to `owner`. */
export function canCloakType(
  { rules, tracks }: Match,
  { cast, units }: ActiveCast,
  owner: number,
  type: UnitType,
): boolean {
  const { effect } = cast.spell
  if (effect.kind !== 'cloakField' || cast.owner !== owner) return false
  const carrierType = rules.units[tracks.keyType[findKeyIndex(tracks, units[0], cast.frame)]]
  return type.id !== carrierType.id && (effect.cloaksBuildings || !hasTrait(type, 'building'))
}

/** Sets `CLOAKED` in `snapshot.flags` for the units that `activeCasts` cloak. Exact tracks have the flag already. */
export function applyCloaking(match: Match, snapshot: Snapshot, activeCasts: readonly ActiveCast[]): void {
  if (snapshot.source === 'exact') return
  const { count, unit, owner, type, x, y, flags } = snapshot
  for (const activeCast of activeCasts) {
    const { kind } = activeCast.cast.spell.effect
    if (kind !== 'cloak' && kind !== 'cloakField') continue
    for (let row = 0; row < count; row++) {
      if (owner[row] !== activeCast.cast.owner) continue
      const stats = match.rules.units[type[row]]
      const isCloaked =
        kind === 'cloak'
          ? activeCast.units.includes(unit[row])
          : isInCastArea(activeCast, stats, x[row], y[row]) && canCloakType(match, activeCast, owner[row], stats)
      if (isCloaked) flags[row] |= CLOAKED
    }
  }
}
