// Re-exports the analysis types for the renderer.
export type { Message } from '../../src-main/analysis/model/message.ts'
export type { Neutral } from '../../src-main/analysis/model/map-data.ts'
export type { Player, ReplayInfo } from '../../src-main/analysis/model/replay-info.ts'
export type { GameRules, Race, UnitType } from '../../src-main/analysis/model/rules.ts'
export type { Frame, Pixel, Tile } from '../../src-main/analysis/grid/coordinates.ts'
export type { Field } from '../../src-main/analysis/grid/field.ts'
export type { Finding, FindingMark } from '../../src-main/analysis/review/finding.ts'
export type {
  Benchmarks,
  PlayerReview,
  Review,
  ScoutingItem,
  ScoutingRoute,
} from '../../src-main/analysis/review/review.ts'
export type { Moment, MomentKind } from '../../src-main/analysis/review/moment.ts'
export type { FightSummary } from '../../src-main/analysis/review/fights/fight-summary.ts'
export type { TerrainTextures } from '../../src-main/presentation/terrain-mesh/terrain-textures.ts'
export type { TerrainMesh, HeightMode } from '../../src-main/presentation/terrain-mesh/terrain-mesh.ts'
export type {
  DepartureChart,
  Planner,
  Route,
  RouteMeasures,
  RouteQuery,
  Zone,
} from '../../src-main/analysis/routes/route.ts'
export type { Viewpoint, WhatIfUnit } from '../../src-main/analysis/model/threat-query.ts'
export type { BuildOrderItem } from '../../src-main/analysis/tracking/game-reconstruction.ts'
export type { Progress } from '../../src-main/operations/job-context.ts'
export type { UnitHistory } from '../../src-main/operations/overview.ts'
export type { MeasuredPolyline, RouteSuggestion } from '../../src-main/operations/routes.ts'
export type { FrameView, ViewQuery } from '../../src-main/operations/frame-view.ts'
export type { LibraryEntry, LibraryFilter } from '../../src-main/library/library-entry.ts'
export type { ImportReport } from './import-report.ts'
