// Re-exports the constants and small pure functions that the renderer shares with the analysis, to avoid duplicating
// them.
export { areEnemies } from '../../src-main/analysis/model/replay-info.ts'
export {
  getCollisionBox,
  getBuildingCenter,
  getThreatLayer,
  hasTrait,
  isArmy,
  findUnitType,
} from '../../src-main/analysis/model/unit-types.ts'
export {
  CELL_SIZE,
  toCell,
  getCellCenter,
  getDistance,
  TILE_SIZE,
  toTile,
} from '../../src-main/analysis/grid/coordinates.ts'
export { findNearestSegment } from '../../src-main/analysis/grid/nearest-segment.ts'
export {
  DEFAULT_CAUTION,
  DEFAULT_DECAY,
  DEFAULT_MEMORY_HALF_LIFE_SECONDS,
  DEFAULT_MOMENTUM,
  SEARCH_LIMITS,
} from '../../src-main/analysis/model/requests/defaults.ts'
export { getHitPointsAndShields } from '../../src-main/analysis/tracking/snapshot.ts'
export { CLOAKED, COMPLETED, HIDDEN } from '../../src-main/analysis/tracking/unit-tracks.ts'
export { memoizeByObject } from '../../src-main/analysis/memoize-by-object.ts'
export { getPlayableExtent } from '../../src-main/analysis/model/map-extent.ts'
export { canPlanRoutes } from '../../src-main/analysis/model/placeholder-map.ts'
export { createCoordinateSystem } from '../../src-main/analysis/model/coordinate-system.ts'
export { getShortName } from '../../src-main/analysis/model/short-names.ts'
export { formatClock } from '../../src-main/analysis/model/clock.ts'
export { getDefaultTargetType } from '../../src-main/analysis/combat/damage.ts'
export { getUnitSize } from '../../src-main/analysis/walls/geometry/boxes.ts'
export {
  isLessonFileName,
  LESSON_FILE_EXTENSION,
  NOTE_LIMITS,
} from '../../src-main/analysis/model/notes/note-limits.ts'
export { formatLength } from '../../src-main/presentation/messages/format-length.ts'
export { formatError, formatMessage } from '../../src-main/presentation/messages/format-message.ts'
export { isSameNote, mergeLessonEdit } from '../../src-main/analysis/model/notes/merge-edits.ts'
export { isPassingScore } from '../../src-main/analysis/drills/drill-schedule.ts'
export { DRILL_MEMORY_HALF_LIFE_SECONDS } from '../../src-main/analysis/drills/drill-viewpoint.ts'
export { listAttachmentIds } from '../../src-main/analysis/model/notes/step-attachments.ts'
export { getSideProbabilities } from '../../src-main/analysis/review/side-probabilities.ts'
