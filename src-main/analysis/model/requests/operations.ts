import { z } from 'zod'
import { cameraQuerySchema } from './camera.ts'
import { frameSchema, pointSchema, slotSchema, unitTypeSchema } from './common.ts'
import { polylineQuerySchema, routeQuerySchema } from './routes.ts'
import { influenceQuerySchema, threatQuerySchema, viewpointSchema, viewQuerySchema } from './threat.ts'
import {
  buildingSchema,
  buildingsSchema,
  wallCheckQuerySchema,
  wallDrawingSchema,
  wallPlanSchema,
  wallQuerySchema,
} from './walls.ts'
import { drillAnswerSchema, drillSchema } from '../notes/drill-schemas.ts'

/**
 * `interactive` is for short requests that the user waits for. `latest` is the same, but a new request also replaces a
 * queued one, as when scrubbing. `secondary`, for requests of up to about a second, and `background` run in other
 * processes, and never delay those two.
 */
type Scheduling = 'latest' | 'interactive' | 'secondary' | 'background'

const defineOperation = <Shape extends z.ZodRawShape>(
  scheduling: Scheduling,
  shape: Shape,
): { readonly scheduling: Scheduling; readonly schema: z.ZodObject<Shape> } => ({ scheduling, schema: z.object(shape) })

/**
 * The scheduling and request schema of each operation on one game. `operations/jobs.ts` lists the function of the same
 * name. The contract's method and the service's handler derive from the two.
 */
export const OPERATIONS = {
  getTerrainMesh: defineOperation('interactive', { mode: z.enum(['both', 'level', 'altitude']) }),
  getFrameView: defineOperation('latest', viewQuerySchema.shape),
  getUnitHistory: defineOperation('interactive', { unit: z.int().min(0) }),
  /** With `player`, `frame` is the start of one of that player's battles, which may join several fights. */
  getFightSummary: defineOperation('interactive', {
    frame: frameSchema,
    position: pointSchema,
    player: slotSchema.optional(),
  }),
  getMoments: defineOperation('secondary', {}),
  getReview: defineOperation('secondary', { winnerTeam: z.int().nullish() }),
  planScoutingRoute: defineOperation('secondary', {
    player: slotSchema,
    kind: z.enum(['tech', 'expansion', 'proxy', 'attack']),
    position: pointSchema,
    frame: frameSchema,
    deadlineFrame: frameSchema,
  }),
  getWinProbability: defineOperation('interactive', {}),
  getPlayerStyles: defineOperation('secondary', {}),
  getEconomy: defineOperation('interactive', {}),
  exportEconomyCsv: defineOperation('interactive', {}),

  listGameDrills: defineOperation('secondary', { player: slotSchema, winnerTeam: z.int().nullish() }),
  getDrillWallPlan: defineOperation('interactive', { drill: drillSchema }),
  scoreDrill: defineOperation('interactive', { drill: drillSchema, answer: drillAnswerSchema }),

  computeThreatField: defineOperation('interactive', threatQuerySchema.shape),
  computeInfluenceField: defineOperation('interactive', influenceQuerySchema.shape),

  planRoute: defineOperation('secondary', routeQuerySchema.shape),
  planRoutes: defineOperation('secondary', { queries: z.array(routeQuerySchema).max(8) }),
  planDepartures: defineOperation('background', routeQuerySchema.shape),
  suggestRoute: defineOperation('secondary', { viewpoint: viewpointSchema, caution: routeQuerySchema.shape.caution }),
  measureRoute: defineOperation('secondary', polylineQuerySchema.shape),
  prepareRoutes: defineOperation('secondary', { unit: unitTypeSchema, viewpoint: viewpointSchema.optional() }),
  exportRoute: defineOperation('secondary', { query: routeQuerySchema }),

  getWallToolData: defineOperation('interactive', {}),
  getWallHistory: defineOperation('interactive', { player: slotSchema }),
  getPlayerWall: defineOperation('interactive', { player: slotSchema, frame: frameSchema }),
  evaluateWall: defineOperation('interactive', wallCheckQuerySchema.shape),
  findPlacementError: defineOperation('interactive', { ...wallPlanSchema.shape, candidate: buildingSchema }),
  findLeakFixes: defineOperation('background', {
    ...wallCheckQuerySchema.shape,
    beside: buildingsSchema.optional(),
    availableTypes: z.array(unitTypeSchema).max(500).readonly().optional(),
  }),
  findWalls: defineOperation('background', { query: wallQuerySchema }),
  renderWallPicture: defineOperation('background', wallDrawingSchema.shape),

  getChat: defineOperation('interactive', {}),
  listRecordedCameras: defineOperation('interactive', {}),
  getCameraPath: defineOperation('interactive', cameraQuerySchema.shape),
}

export type OperationName = keyof typeof OPERATIONS

/** The validated request of the operation `Name`. */
export type OperationRequest<Name extends OperationName> = Readonly<z.output<(typeof OPERATIONS)[Name]['schema']>>
