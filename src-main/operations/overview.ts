import type { UnitCoverage } from '../analysis/model/unit-coverage.ts'
import type { OperationRequest } from '../analysis/model/requests/operations.ts'
import type { ReplayInfo } from '../analysis/model/replay-info.ts'
import type { GameRules } from '../analysis/model/rules.ts'
import type { Frame, Pixel } from '../analysis/grid/coordinates.ts'
import { getGameAdapter, needsMapFile } from '../analysis/games/registry.ts'
import { InputError } from '../analysis/input-error.ts'
import { computeArmyCurves, type ArmyCurve } from '../analysis/review/movement/army-moves.ts'
import { getGameEndFrame } from '../analysis/review/game-end.ts'
import { describeClockPosition } from '../analysis/review/locations.ts'
import type { Terrain } from '../analysis/terrain/terrain.ts'
import type { Evidence, GameReconstruction } from '../analysis/tracking/game-reconstruction.ts'
import { getUnitEvidence } from '../analysis/tracking/evidence.ts'
import { NEVER, type UnitTracks } from '../analysis/tracking/unit-tracks.ts'
import { getTerrainAppearance, type TerrainAppearance } from './terrain-appearance.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'
import { formatMessage } from '../presentation/messages/format-message.ts'

/** The frame-independent data of a game, which the renderer requests once. */
export interface GameOverview extends Pick<GameReconstruction, 'buildOrder'> {
  readonly coverage: UnitCoverage
  readonly info: ReplayInfo
  readonly rules: GameRules
  /** The extensions of the map files that the user can choose from. Null if the file embeds its map. */
  readonly mapFileExtensions: readonly string[] | null
  readonly terrain: Pick<
    Terrain,
    'map' | 'width' | 'height' | 'altitude' | 'areaId' | 'areas' | 'chokes' | 'bases' | 'starts'
  >
  /** The clock-position name of each start location, such as `11 o'clock`. */
  readonly startNames: readonly string[]
  readonly appearance: TerrainAppearance
  readonly source: UnitTracks['source']
  readonly neutralRemovalFrames: UnitTracks['neutralRemovalFrames']
  /** The frame at which only one side is left, or null if the replay ends about then. */
  readonly gameEndFrame: Frame | null
  readonly curves: readonly ArmyCurve[]
  readonly curveStep: Frame
}

export interface UnitHistory {
  readonly source: UnitTracks['source']
  readonly birthFrame: Frame
  readonly deathFrame: Frame | null
  readonly trajectory: readonly { readonly frame: Frame; readonly position: Pixel }[]
  readonly evidence: readonly (Omit<Evidence, 'message'> & { readonly text: string })[]
}

/** About one sample per two pixels of the timeline. */
const CURVE_SAMPLE_COUNT = 600

export function getGameOverview(analysis: GameAnalysis): GameOverview {
  const { info, rules, terrain } = analysis
  const appearance = getTerrainAppearance(analysis)
  const { reconstruction, match } = analysis
  const { map, width, height, altitude, areaId, areas, chokes, bases, starts } = terrain
  const { tracks, untracked, validUntil, skippedRanges } = reconstruction
  const curveStep = Math.max(1, Math.ceil(info.frames / CURVE_SAMPLE_COUNT))
  const endFrame = getGameEndFrame(match)
  return {
    info,
    rules,
    mapFileExtensions: needsMapFile(info) ? getGameAdapter(info).extensions.map : null,
    terrain: { map, width, height, altitude, areaId, areas, chokes, bases, starts },
    startNames: map.starts.map(({ position }) => formatMessage(describeClockPosition(match, position))),
    appearance,
    source: tracks.source,
    neutralRemovalFrames: tracks.neutralRemovalFrames,
    buildOrder: reconstruction.buildOrder,
    coverage: { untracked, validUntil, skippedRanges },
    gameEndFrame: endFrame < tracks.frames ? endFrame : null,
    curves: computeArmyCurves(match, curveStep),
    curveStep,
  }
}

export const getBuildOrder = ({ reconstruction }: GameAnalysis, slot: number): GameReconstruction['buildOrder'] =>
  reconstruction.buildOrder.filter((item) => item.slot === slot)

export function getUnitHistory(
  { reconstruction }: GameAnalysis,
  { unit }: OperationRequest<'getUnitHistory'>,
): UnitHistory {
  const { source, count, firstKey, keyFrame, keyX, keyY, death } = reconstruction.tracks
  if (unit >= count) throw new InputError(`this game has no unit ${unit}`)
  const keyframes = Array.from({ length: firstKey[unit + 1] - firstKey[unit] }, (_, index) => firstKey[unit] + index)
  return {
    source,
    birthFrame: keyFrame[keyframes[0]],
    deathFrame: death[unit] === NEVER ? null : death[unit],
    trajectory: keyframes.map((keyframe) => ({
      frame: keyFrame[keyframe],
      position: [keyX[keyframe], keyY[keyframe]],
    })),
    evidence: getUnitEvidence(reconstruction, unit).map(({ message, ...evidence }) => ({
      ...evidence,
      text: formatMessage(message),
    })),
  }
}
