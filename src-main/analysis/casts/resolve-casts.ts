import { getDistance, type Frame, type Pixel } from '../grid/coordinates.ts'
import type { GameRules } from '../model/rules.ts'
import type { Cast, Spell } from '../model/spells.ts'
import { findKeyIndex, getUnitPosition } from '../tracking/snapshot.ts'
import { compareByFrame } from '../tracking/timeline.ts'
import type { UnitTracks } from '../tracking/unit-tracks.ts'
import { getTagResolver } from './active-casts.ts'

export interface Ability {
  readonly spell: Spell
  /** The distance in pixels from which the caster can use it. */
  readonly range: number
  /** The frames from the caster's arrival in range to the first effect. */
  readonly delayFrames: Frame
}

/** A command to the units in `tags`. One without an `ability` matters only because it cancels a cast. */
export interface UnitCommand {
  readonly frame: Frame
  readonly owner: number
  readonly tags: readonly number[]
  readonly queued: boolean
  readonly ability?: Ability
  readonly position?: Pixel
  readonly targetTag?: number
}

/** A command for the same spell this soon and this near, or on the same unit, is a repeated click. */
const REPEAT_FRAMES = 12
const REPEAT_DISTANCE_PIXELS = 32
/** Limits the effect of a caster whose estimated position is far off. */
const MAX_APPROACH_FRAMES = 120

/** Returns the selected caster that is in range first, and how long it takes, given the uncertainty of its position. */
function findFirstCaster(
  rules: GameRules,
  tracks: UnitTracks,
  command: UnitCommand,
  range: number,
): [tag: number, frames: Frame] {
  const { frame, tags, position } = command
  const arrivals = tags.map((tag): [number, Frame] => {
    const unit = getTagResolver(tracks)(tag, frame)
    if (unit === undefined || !position) return [tag, 0]
    const key = findKeyIndex(tracks, unit, frame)
    const { speed } = rules.units[tracks.keyType[key]]
    const distance = getDistance(getUnitPosition(tracks, unit, frame), position) - range - tracks.keyRadius[key]
    return [tag, distance > 0 && speed > 0 ? Math.min(MAX_APPROACH_FRAMES, Math.round(distance / speed)) : 0]
  })
  return arrivals.reduce((first, arrival) => (arrival[1] < first[1] ? arrival : first), arrivals[0])
}

/** Whether the caster with `tag` gets another order after `commands[index]` and before `endFrame`. */
function isCancelled(commands: readonly UnitCommand[], index: number, tag: number, endFrame: Frame): boolean {
  for (let next = index + 1; next < commands.length && commands[next].frame < endFrame; next++) {
    const { queued, tags, ability } = commands[next]
    // Of several selected casters, another one may take the next cast.
    if (!queued && tags.includes(tag) && (!ability || tags.length === 1)) return true
  }
  return false
}

function isRepeat(previous: Cast | undefined, cast: Cast): boolean {
  if (!previous?.position || !cast.position || Math.abs(cast.frame - previous.frame) > REPEAT_FRAMES) return false
  return cast.spell.onCarrierDeath
    ? previous.tags[0] === cast.tags[0]
    : getDistance(previous.position, cast.position) <= REPEAT_DISTANCE_PIXELS
}

/** Estimates which of `commands`, sorted by frame, led to a cast, and when. Returns the casts sorted by frame. */
export function resolveCasts(rules: GameRules, tracks: UnitTracks, commands: readonly UnitCommand[]): Cast[] {
  const casts: Cast[] = []
  const lastCasts = new Map<string, Cast>()
  commands.forEach((command, index) => {
    const { owner, ability, position = null, targetTag } = command
    if (!ability || command.tags.length === 0) return
    const { spell, range, delayFrames } = ability
    // Damaging spells match the engine's kills best if they count from the order, and uncertain casts are retained.
    const [casterTag, approachFrames] = findFirstCaster(
      rules,
      tracks,
      command,
      spell.effect.kind === 'damage' && !spell.effect.isDelayed ? Infinity : range,
    )
    if (isCancelled(commands, index, casterTag, command.frame + approachFrames)) return
    const frame = command.frame + approachFrames + delayFrames
    const carrierTags = targetTag ? [targetTag] : position ? [] : [casterTag]
    const tags = spell.onCarrierDeath ? carrierTags : spell.area ? [] : command.tags
    const cast = { spell, owner, frame, endFrame: frame + spell.durationFrames, position, tags }
    const key = `${owner} ${spell.id}`
    if (isRepeat(lastCasts.get(key), cast)) return
    lastCasts.set(key, cast)
    casts.push(cast)
  })
  return applyDispels(casts.sort(compareByFrame))
}

/** Ends each of `casts` at the first later cast that dispels it from its carrier. */
function applyDispels(casts: readonly Cast[]): Cast[] {
  const dispels = casts.filter(({ spell }) => spell.effect.kind === 'dispel')
  return casts.map((cast) => {
    const dispel = dispels.find(
      ({ spell: { effect }, frame, tags }) =>
        frame > cast.frame &&
        tags[0] === cast.tags[0] &&
        effect.kind === 'dispel' &&
        effect.spellIds.includes(cast.spell.id),
    )
    return dispel && dispel.frame < cast.endFrame ? { ...cast, endFrame: dispel.frame } : cast
  })
}
