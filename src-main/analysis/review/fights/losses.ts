import type { Match } from '../../model/match.ts'
import { hasTrait } from '../../model/unit-types.ts'
import type { Frame, Pixel } from '../../grid/coordinates.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import { ENEMY, getSides } from '../../model/sides.ts'
import { getUnitPosition } from '../../tracking/snapshot.ts'
import { compareByFrame } from '../../tracking/timeline.ts'
import { COMPLETED } from '../../tracking/unit-tracks.ts'
import { secondsToFrames, SAMPLE_INTERVAL_SECONDS, getSampleBefore, listRowsNear } from '../samples.ts'
import { getUnitValue } from '../../model/unit-value.ts'

export interface Loss {
  readonly unit: number
  readonly owner: number
  readonly type: number
  readonly frame: Frame
  readonly position: Pixel
  /** In minerals plus gas. */
  readonly value: number
}

/** A unit that is removed with no enemy within this distance was merged or morphed into a building, not killed. */
const MAX_KILLER_DISTANCE_PIXELS = 512

/** Returns the completed units and buildings that an enemy killed, sorted by frame. Memoized per match. */
export const getLosses = memoizeByObject((match: Match): readonly Loss[] => {
  const { rules, tracks, players } = match
  const sides = new Map(players.map(({ slot }) => [slot, getSides(match, slot)]))
  // When a player leaves, all their units are removed on one frame. Those are not losses.
  const lastDeathFrameByOwner = new Int32Array(256)
  tracks.owner.forEach(
    (owner, unit) => (lastDeathFrameByOwner[owner] = Math.max(lastDeathFrameByOwner[owner], tracks.death[unit])),
  )

  const nonCombatDeaths = new Set(tracks.nonDeathEndUnits)
  const losses: Loss[] = []
  tracks.owner.forEach((owner, unit) => {
    const frame = tracks.death[unit]
    const key = tracks.firstKey[unit + 1] - 1
    const type = rules.units[tracks.keyType[key]]
    if (
      frame > tracks.frames ||
      frame === lastDeathFrameByOwner[owner] ||
      nonCombatDeaths.has(unit) ||
      !(tracks.keyFlags[key] & COMPLETED)
    )
      return
    if (!hasTrait(type, 'playable') || hasTrait(type, 'accessory') || hasTrait(type, 'egg') || hasTrait(type, 'mine'))
      return
    const position = getUnitPosition(tracks, unit, frame)
    // Also check the previous sample: a projectile can hit after its attacker has died.
    if (
      [frame, frame - secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)].some((sampleFrame) =>
        isEnemyNearby(match, sides.get(owner), position, sampleFrame),
      )
    )
      losses.push({ unit, owner, type: type.id, frame, position, value: getUnitValue(match, type) })
  })
  return losses.sort(compareByFrame)
})

function isEnemyNearby(match: Match, sides: Int8Array | undefined, point: Pixel, frame: Frame): boolean {
  const sample = getSampleBefore(match, frame)
  return listRowsNear(sample, point, MAX_KILLER_DISTANCE_PIXELS).some((row) => sides?.[sample.owner[row]] === ENEMY)
}

export const hasRecordedDeaths = ({ tracks }: Match): boolean =>
  tracks.source === 'exact' || tracks.hasRecordedLifecycles === true

export const sumLossValues = (losses: readonly Loss[]): number => losses.reduce((sum, loss) => sum + loss.value, 0)

/** Returns the value that the player in `slot` lost from `startFrame` to `endFrame`, inclusive. */
export const sumPlayerLosses = (match: Match, slot: number, startFrame: Frame, endFrame: Frame): number =>
  sumLossValues(
    getLosses(match).filter(({ owner, frame }) => owner === slot && frame >= startFrame && frame <= endFrame),
  )
