import type { Frame } from '../grid/coordinates.ts'
import type { Match } from '../model/match.ts'
import { hasTrait } from '../model/unit-types.ts'
import type { ThreatModel } from '../threat/threat-model.ts'
import type { ThreatQuery } from '../model/threat-query.ts'
import type { ThreatSource } from '../threat/threat-source.ts'
import { findKeyIndex, getUnitPosition, isAliveAtFrame } from '../tracking/snapshot.ts'
import { Hazard } from './hazard.ts'
import { ThreatTimeline, type Evidence } from './threat-timeline.ts'

/** Enemies move in straight lines between samples this far apart. */
export const INTERVAL_SECONDS = 2
/** The 80% radius of a mobile unit in estimated tracks that give none, such as those of a state file. */
const DEFAULT_RADIUS_PIXELS = 192
const MAX_RADIUS_PIXELS = 768

/** Returns the timeline in which `sources` never move or change. */
export function createFrozenTimeline(
  { terrain }: Match,
  sources: readonly ThreatSource[],
  evidence: Evidence,
): ThreatTimeline {
  return new ThreatTimeline({
    map: terrain.map,
    evidence,
    originFrame: 0,
    intervalFrames: Number.MAX_SAFE_INTEGER,
    lastIndex: 0,
    createInterval: () => ({ hazards: sources.map((source) => new Hazard(source)), background: null }),
  })
}

/**
 * Returns the timeline of the enemies as the replay has them at every frame. After the last frame with unit states,
 * they stay where they were. Unless `usesUncertainty` is set, estimated positions are taken as exact.
 */
export function createReplayTimeline(
  match: Match,
  threatModel: ThreatModel,
  query: Omit<ThreatQuery, 'frame'>,
  usesUncertainty: boolean,
): ThreatTimeline {
  const { rules, tracks, terrain, coverage } = match
  const intervalFrames = INTERVAL_SECONDS * Math.round(rules.framesPerSecond)
  const lastFrame = Math.max(0, Math.min(tracks.frames - 1, coverage.validUntil ?? Infinity))
  const isUncertain = usesUncertainty && tracks.source === 'estimated'

  const createHazard = (source: ThreatSource, frame: Frame): Hazard => {
    const { unit, type, position } = source
    if (unit === null) return new Hazard(source)
    const endFrame = Math.min(frame + intervalFrames, lastFrame)
    // Splash stays where the shot lands.
    const canMove = !source.supersededBy && isAliveAtFrame(tracks, unit, endFrame)
    const endPosition = canMove ? getUnitPosition(tracks, unit, endFrame) : position
    const velocityX = (endPosition[0] - position[0]) / intervalFrames
    const velocityY = (endPosition[1] - position[1]) / intervalFrames
    if (!isUncertain) return new Hazard(source, { velocityX, velocityY })
    const key = findKeyIndex(tracks, unit, frame)
    const radius = hasTrait(rules.units[type], 'building') ? 0 : source.radius || DEFAULT_RADIUS_PIXELS
    const weight = tracks.keyConfidence[key] / 255
    return new Hazard(source, { velocityX, velocityY, weight, radius: Math.min(radius, MAX_RADIUS_PIXELS) })
  }

  return new ThreatTimeline({
    map: terrain.map,
    evidence: tracks.source,
    originFrame: 0,
    intervalFrames,
    lastIndex: Math.floor(lastFrame / intervalFrames),
    createInterval: (index) => {
      const frame = index * intervalFrames
      const sources = threatModel.getSources({ ...query, frame })
      return { hazards: sources.map((source) => createHazard(source, frame)), background: null }
    },
  })
}
