// The part of a bot's wall search that runs on a worker thread.
import { GameAnalysis } from '../../analysis/game-analysis.ts'
import { isInputError } from '../../analysis/input-error.ts'
import { createCoordinateSystem } from '../../analysis/model/coordinate-system.ts'
import type { Message } from '../../analysis/model/message.ts'
import type { WallSearchReport } from '../../exports/schemas/wall.ts'
import { NOOP_JOB_CONTEXT } from '../../operations/job-context.ts'
import {
  createWallSearchReport,
  resolveWallRequest,
  resolveWallSubject,
  type WallSearchInput,
} from '../../operations/wall-reports.ts'
import { searchWalls } from '../../operations/wall-search.ts'

export interface WallSearchJob extends Pick<GameAnalysis, 'info' | 'terrain'> {
  /** Set if `input` has a time. */
  readonly reconstruction?: GameAnalysis['reconstruction']
  readonly usesCells: boolean
  readonly input: WallSearchInput
}

/** An `InputError` is returned as data, because a structured clone drops its fields. */
export type WallSearchOutcome = { report: WallSearchReport } | { detail: Message; parameter?: string }

export async function runWallSearchJob({
  info,
  terrain,
  reconstruction,
  usesCells,
  input,
}: WallSearchJob): Promise<WallSearchOutcome> {
  const analysis = new GameAnalysis({ info, map: terrain.map, replay: null }, { terrain, reconstruction })
  if (usesCells) analysis.coordinateSystem = createCoordinateSystem(analysis.rules, info.map)
  try {
    const subject = resolveWallSubject(analysis, input, 'start')
    const request = resolveWallRequest(subject, input)
    return { report: createWallSearchReport(subject, request, await searchWalls(analysis, request, NOOP_JOB_CONTEXT)) }
  } catch (error) {
    if (!isInputError(error)) throw error
    return { detail: error.detail, parameter: error.parameter }
  }
}
