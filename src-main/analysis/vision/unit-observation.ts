import type { Frame, Pixel } from '../grid/coordinates.ts'
import type { Snapshot } from '../tracking/snapshot.ts'

/** The state of another player's unit when it was last observed. */
export interface UnitObservation {
  /** Index in the unit tracks. */
  readonly unit: number
  readonly owner: number
  readonly type: number
  readonly position: Pixel
  /** `radius` and `health` are as in `Snapshot`. */
  readonly radius: number
  readonly health: number
  readonly flags: number
  readonly observedFrame: Frame
}

export type Sighting = Pick<UnitObservation, 'type' | 'observedFrame'>

/** Another player's unit as known from a viewpoint: at its current position, or at its last observed position. */
export interface KnownUnit extends UnitObservation {
  readonly remembered: boolean
  /** 1 while visible; decays toward 0 with the age of the observation. */
  readonly weight: number
}

export function createObservation(snapshot: Snapshot, row: number): UnitObservation {
  return {
    unit: snapshot.unit[row],
    owner: snapshot.owner[row],
    type: snapshot.type[row],
    position: [snapshot.x[row], snapshot.y[row]],
    radius: snapshot.radius[row],
    health: snapshot.health[row],
    flags: snapshot.flags[row],
    observedFrame: snapshot.frame,
  }
}

export function createKnownUnit(
  observation: UnitObservation,
  flags: number,
  remembered: boolean,
  weight: number,
): KnownUnit {
  const { unit, owner, type, position, radius, health, observedFrame } = observation
  return { unit, owner, type, position, radius, health, flags, observedFrame, remembered, weight }
}
