import type { GameAnalysis } from '../analysis/game-analysis.ts'
import type { OperationName, OperationRequest } from '../analysis/model/requests/operations.ts'
import { computeInfluenceField, computeThreatField } from './fields.ts'
import type { JobContext } from './job-context.ts'
import { describeGame, readGameFiles } from './files/describe-files.ts'
import { exportEconomyCsv, exportEconomyFiles, getEconomy } from './economy.ts'
import { readFileInfos } from './files/file-info.ts'
import { computeGameHeatmap, sumGameHeatmaps } from './heatmaps.ts'
import { packLessons, unpackLessons } from './lesson-files.ts'
import { chooseMap } from './files/map-files.ts'
import { countChatMessages } from './files/remove-chat.ts'
import { getMoments } from './moments.ts'
import { getCameraPath, getChat, listRecordedCameras } from './observer.ts'
import { getBuildOrder, getGameOverview, getUnitHistory } from './overview.ts'
import { buildPackZip, finishPackOfFile, planPackOfFile, runPackTaskOfFile } from './pack/pack-jobs.ts'
import {
  exportRoute,
  measureRoute,
  planDepartures,
  planRoute,
  planRoutes,
  prepareRoutes,
  suggestRoute,
} from './routes.ts'
import { getReview, planScoutingRoute, reviewFile } from './review.ts'
import { exportStateFile } from './files/export-state-file.ts'
import { getFightSummary } from './fight-summary.ts'
import { getFrameView } from './frame-view.ts'
import { getPlayerStyles } from './player-styles.ts'
import {
  prepareAppearance,
  prepareMap,
  prepareReconstruction,
  prepareTerrain,
  prepareTextures,
  releaseMemory,
  warmUpReview,
  warmUpTextures,
} from './preparation.ts'
import { getTerrainMesh, getTerrainTextures } from './terrain-appearance.ts'
import { getWinProbability } from './win-probability.ts'
import { computeGameSummary, readReplayInfos, summarizeGame } from './summaries.ts'
import { findWalls } from './wall-search.ts'
import {
  renderWallPicture,
  findLeakFixes,
  getWallHistory,
  evaluateWall,
  getPlayerWall,
  findPlacementError,
  getWallToolData,
} from './walls.ts'
import { getDrillWallPlan, listGameDrills, scoreDrill } from './drills.ts'
import { createOpponentSections } from './opponent-report.ts'
import { extractOpponentGame } from '../analysis/opponent/opponent-game.ts'

/** Jobs that need no open game. Each is called with `(argument, context)`. */
export const fileJobs = {
  describeGame,
  readGameFiles,
  chooseMap,
  readFileInfos,
  exportStateFile,
  exportEconomyFiles,
  reviewFile,
  planPackOfFile,
  runPackTaskOfFile,
  finishPackOfFile,
  packLessons,
  unpackLessons,
  countChatMessages,
  computeGameSummary,
  readReplayInfos,
  warmUpTextures,
  warmUpReview,
}

/** The function of each entry in `OPERATIONS`. */
const operations = {
  getTerrainMesh,
  getFrameView,
  getUnitHistory,
  getFightSummary,
  getMoments,
  getReview,
  planScoutingRoute,
  getWinProbability,
  getPlayerStyles,
  getEconomy,
  exportEconomyCsv,

  listGameDrills,
  getDrillWallPlan,
  scoreDrill,

  computeThreatField,
  computeInfluenceField,

  planRoute,
  planRoutes,
  planDepartures,
  suggestRoute,
  measureRoute,
  prepareRoutes,
  exportRoute,

  getWallToolData,
  getWallHistory,
  getPlayerWall,
  evaluateWall,
  findPlacementError,
  findLeakFixes,
  findWalls,
  renderWallPicture,

  getChat,
  listRecordedCameras,
  getCameraPath,
} satisfies {
  [Name in OperationName]: (analysis: GameAnalysis, request: OperationRequest<Name>, context: JobContext) => unknown
}

/**
 * Jobs on one open game: the operations, and the jobs whose arguments the service builds from the library. Each is
 * called with `(analysis, argument, context)`.
 */
export const analysisJobs = {
  ...operations,
  prepareMap,
  prepareTextures,
  prepareTerrain,
  prepareAppearance,
  prepareReconstruction,
  releaseMemory,
  getGameOverview,
  getTerrainTextures,
  getBuildOrder,
  summarizeGame,
  buildPackZip,
  computeGameHeatmap,
  sumGameHeatmaps,
  extractOpponentGame,
  createOpponentSections,
}

/** The jobs that write files for programs, whose content must not depend on the window's language. */
export const ENGLISH_JOBS: readonly (keyof typeof analysisJobs)[] = ['buildPackZip', 'exportEconomyCsv', 'exportRoute']

export type FileJobs = typeof fileJobs
export type AnalysisJobs = typeof analysisJobs
