import type { Match } from '../../model/match.ts'
import { getBuildingTile } from '../../model/unit-types.ts'
import { type Frame, isSameTile } from '../../grid/coordinates.ts'
import { FLYING } from '../../tracking/unit-tracks.ts'
import { isPlacedType } from '../piece-types.ts'
import type { Building } from '../wall.ts'

/** A frame interval during which one building stands at one position. */
export interface BuildingInterval {
  /** The unit's index in the tracks. */
  readonly unit: number
  readonly building: Building
  readonly startFrame: Frame
  /** Exclusive. */
  endFrame: Frame
  endsByLiftOff: boolean
}

const hasSamePlacement = ({ building }: BuildingInterval, { type, tile }: Building): boolean =>
  building.type === type && isSameTile(building.tile, tile)

/** Returns the intervals of all buildings of player `slot`. Lowering or raising a depot starts a new interval. */
export function getBuildingIntervals({ tracks, rules }: Match, slot: number): BuildingInterval[] {
  const pieceByType = rules.units.map((type) => (isPlacedType(type) ? type : null))
  const intervals: BuildingInterval[] = []
  for (let unit = 0; unit < tracks.count; unit++) {
    if (tracks.owner[unit] !== slot) continue
    let currentInterval: BuildingInterval | null = null
    for (let keyframe = tracks.firstKey[unit]; keyframe < tracks.firstKey[unit + 1]; keyframe++) {
      const piece = pieceByType[tracks.keyType[keyframe]]
      if (!currentInterval && !piece) continue
      const isLifted = (tracks.keyFlags[keyframe] & FLYING) !== 0
      const building =
        piece && !isLifted
          ? { type: piece.id, tile: getBuildingTile(piece, [tracks.keyX[keyframe], tracks.keyY[keyframe]]) }
          : null
      if (building && currentInterval && hasSamePlacement(currentInterval, building)) continue
      if (currentInterval)
        Object.assign(currentInterval, { endFrame: tracks.keyFrame[keyframe], endsByLiftOff: isLifted })
      currentInterval = building && {
        unit,
        building,
        startFrame: tracks.keyFrame[keyframe],
        endFrame: tracks.death[unit],
        endsByLiftOff: false,
      }
      if (currentInterval) intervals.push(currentInterval)
    }
  }
  return intervals
}

export const getIntervalsAt = (intervals: readonly BuildingInterval[], frame: Frame): BuildingInterval[] =>
  intervals.filter(({ startFrame, endFrame }) => startFrame <= frame && frame < endFrame)

export const getStandingBuildings = (intervals: readonly BuildingInterval[], frame: Frame): Building[] =>
  getIntervalsAt(intervals, frame).map(({ building }) => building)

/** Returns the indexes of the neutrals that are mined out or destroyed at or before `frame`. */
export const getRemovedNeutrals = ({ tracks }: Match, frame: Frame): number[] =>
  tracks.neutralRemovalFrames.flatMap((removalFrame, index) => (removalFrame <= frame ? [index] : []))
