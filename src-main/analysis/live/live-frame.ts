import type { ActiveCast } from '../casts/active-casts.ts'
import type { FrameState } from '../casts/frame-state.ts'
import type { Pixel } from '../grid/coordinates.ts'
import type { GameRules } from '../model/rules.ts'
import { isActive } from '../combat/damage.ts'
import type { GameReconstruction } from '../tracking/game-reconstruction.ts'
import { packTracks } from '../tracking/pack-tracks.ts'
import { createSnapshot } from '../tracking/snapshot.ts'
import { HIDDEN } from '../tracking/unit-tracks.ts'
import { createObservation, type UnitObservation } from '../vision/unit-observation.ts'
import type { LiveState, LiveUnit } from './live-state.ts'

/** One revision of a `LiveState`, in the types that the analysis of a replay uses. */
export interface LiveFrame extends FrameState {
  readonly revision: number
  /** Each track has one key. A remembered enemy is at its last observed position. */
  readonly reconstruction: GameReconstruction
  readonly observations: readonly UnitObservation[]
}

function listActiveCasts({ units: types, combat }: GameRules, state: LiveState, units: LiveUnit[]): ActiveCast[] {
  const getPosition = (unit: number): Pixel => [units[unit].x, units[unit].y]
  const activeCasts = state.casts.flatMap((cast): ActiveCast[] => {
    const carriers = cast.tags.map((tag) => units.findIndex((unit) => unit.tag === tag)).filter((unit) => unit >= 0)
    const { area, onCarrierDeath, effect } = cast.spell
    const center = onCarrierDeath && carriers.length > 0 ? getPosition(carriers[0]) : cast.position
    const isValid = effect.kind === 'cloakField' ? carriers.length > 0 : !area || center !== null
    return isValid ? [{ cast, units: carriers, center: area && center }] : []
  })
  units.forEach(({ type, owner, flags, frame, lastSeenFrame }, unit) => {
    const spell = combat.auras[types[type].name]
    if (!spell || !isActive(flags) || lastSeenFrame !== null) return
    const cast = { spell, owner, frame, endFrame: Infinity, position: null, tags: [] }
    activeCasts.push({ cast, units: [unit], center: getPosition(unit) })
  })
  return activeCasts
}

export function createLiveFrame(rules: GameRules, state: LiveState): LiveFrame {
  const { frame, revision, upgrades, neutralRemovalFrames } = state
  const units = [...state.units.values()]
  const tracks = packTracks(
    units.map((unit) => ({ owner: unit.owner, keys: [unit] })),
    { source: 'exact', frames: frame, upgrades, neutralRemovalFrames },
  )
  const snapshot = createSnapshot(tracks, frame)
  const observations: UnitObservation[] = []
  units.forEach(({ owner, flags, lastSeenFrame }, row) => {
    if (state.friendlySlots.has(owner) || flags & HIDDEN) return
    const observation = createObservation(snapshot, row)
    observations.push(lastSeenFrame === null ? observation : { ...observation, observedFrame: lastSeenFrame })
  })
  const reconstruction = { tracks, buildOrder: [], untracked: [] }
  return { revision, reconstruction, snapshot, observations, casts: listActiveCasts(rules, state, units) }
}
