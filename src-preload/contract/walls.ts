import { z } from 'zod'
import type { AggregateHeatmap } from '../../src-main/analysis/heatmaps/aggregate-heatmaps.ts'
import type { Building, Leak, LeakFix, WallHistory, WallKind } from '../../src-main/analysis/walls/wall.ts'
import type { DescribedWall, DescribedWallSearch, WallSearchQuery } from '../../src-main/operations/wall-search.ts'
import type { WallEvaluation, PlayerWall, WallToolData, WallPlan } from '../../src-main/operations/walls.ts'
import type { SavedWall } from '../../src-main/library/wall-store.ts'
import { defineMethod } from './method.ts'
import {
  createListSchema,
  tileSchema,
  replayIdSchema,
  slotSchema,
} from '../../src-main/analysis/model/requests/common.ts'
import { analysisKeySchema, taskIdSchema } from './common-schemas.ts'

export type {
  Building,
  LeakFix,
  DescribedWall,
  DescribedWallSearch,
  WallEvaluation,
  Leak,
  PlayerWall,
  SavedWall,
  WallSearchQuery,
  AggregateHeatmap,
}
export type { WallHistory, WallKind, WallToolData, WallPlan }

const nameSchema = z.string().trim().min(1).max(200)

const savedWallSchema = z.object({
  name: nameSchema,
  start: tileSchema,
  against: nameSchema,
  buildings: createListSchema(z.object({ type: nameSchema, tile: tileSchema }), 500),
})

export const wallMethods = {
  /** Returns the saved walls of this replay's map, oldest first. */
  listSavedWalls: defineMethod(z.object({ replay: replayIdSchema })).returns<SavedWall[]>(),
  saveWall: defineMethod(z.object({ replay: replayIdSchema, wall: savedWallSchema })).returns(),
  renameWall: defineMethod(z.object({ id: z.int(), name: nameSchema })).returns(),
  removeWall: defineMethod(z.object({ id: z.int() })).returns(),

  /** Returns the summed heatmap of this player's games on this map in the library. */
  computeLibraryHeatmap: defineMethod(
    z.object({ analysisKey: analysisKeySchema, player: slotSchema, task: taskIdSchema }),
  ).returns<AggregateHeatmap>(),
}
