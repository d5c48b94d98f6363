import { createReadStream } from 'node:fs'
import { InputError, isInputError, prefixWithFileName } from '../../../analysis/input-error.ts'
import type { Route, RouteQuery } from '../../../analysis/routes/route.ts'
import { createRouteReport } from '../../../exports/reports/route-report.ts'
import type { GameAnalysis } from '../../../analysis/game-analysis.ts'
import { resolveRouteQuery } from '../../../operations/requests/resolve-request.ts'
import { addTileNote, createTileNote } from '../../../operations/requests/tile-note.ts'
import * as operations from '../../../operations/routes.ts'
import { formatMessage } from '../../../presentation/messages/format-message.ts'
import type { MomentOptions } from '../commands/options.ts'
import { formatRouteSummary, formatWaypoints } from '../format-route.ts'
import { openAnalysis, warnAboutGaps } from '../open-analysis.ts'
import { readQueryLines } from '../queries/query-lines.ts'
import { readQueryRows, type QueryRow } from '../queries/query-rows.ts'
import { isQueryKey, parseRouteRequest } from '../../../operations/requests/query-values.ts'
import { reportInputError, printLines, printJson, printWarning, terminalState } from '../terminal.ts'

type BatchOptions = MomentOptions & { readonly queries: string }
type PlanRoute = (query: RouteQuery) => Route

/**
 * Preprocessing the map for a unit type does not change its routes, and is worth the time from this many queries on.
 */
const PREPARE_AFTER_QUERY_COUNT = 1000

function createBatchPlanner(analysis: GameAnalysis): PlanRoute {
  const queryCountsByUnit = new Map<number, number>()
  return (query) => {
    const queryCount = (queryCountsByUnit.get(query.unit) ?? 0) + 1
    queryCountsByUnit.set(query.unit, queryCount)
    if (queryCount === PREPARE_AFTER_QUERY_COUNT) analysis.planner.precomputeSearchData(query.unit)
    return operations.planRoute(analysis, query)
  }
}

/** Labels the line with the row's `id`, or with its endpoints if it has none. */
function formatResultLine(analysis: GameAnalysis, id: unknown, { from, to }: RouteQuery, route: Route): string {
  const endpoints = [from, to].map(analysis.coordinateSystem.toPoint).join(' to ')
  const label = id === undefined ? endpoints : typeof id === 'string' ? id : JSON.stringify(id)
  return `${label}: ${formatRouteSummary(analysis, route)}  ${formatWaypoints(analysis, route)}`.trimEnd()
}

function processQueryRow(
  analysis: GameAnalysis,
  planRoute: PlanRoute,
  row: QueryRow,
  options: BatchOptions,
  inputName: string,
): void {
  const rawId = 'values' in row ? row.values.get('id') : undefined
  const id = rawId === '' || rawId === null ? undefined : rawId
  try {
    if ('error' in row) throw new InputError(row.error)
    const query = resolveRouteQuery(analysis, parseRouteRequest(row.values, options, row.separator))
    const route = addTileNote(analysis, query, planRoute(query))
    const tileNote = createTileNote(analysis, query)
    if (tileNote) printWarning(`${inputName}, line ${row.line}: ${formatMessage(tileNote)}`)
    warnAboutGaps(route.gaps)
    if (options.json) printJson({ id, ...createRouteReport(analysis.match, query, route, analysis.coordinateSystem) })
    else printLines(formatResultLine(analysis, id, query, route))
  } catch (error) {
    if (!isInputError(error)) throw error
    reportInputError(`${inputName}, line ${row.line}: ${error.message}`)
    // A client may block until it has one response per query, so a failed row also gets a response.
    if (options.json) printJson({ id, line: row.line, error: error.message })
  }
}

const MAX_UNKNOWN_KEY_WARNINGS = 10

/**
 * Returns a function that warns once about each unknown key, because a mistyped key would silently change the result.
 */
function createUnknownKeyWarner(inputName: string): (row: QueryRow) => void {
  const reportedKeys = new Set<string>()
  return (row) => {
    for (const key of 'values' in row ? row.values.keys() : []) {
      if (!key || isQueryKey(key) || reportedKeys.has(key) || reportedKeys.size >= MAX_UNKNOWN_KEY_WARNINGS) continue
      reportedKeys.add(key)
      printWarning(`${inputName}: "${key}" is no part of a query, and is ignored.`)
    }
  }
}

/** Streams queries from `options.queries` and prints each result as soon as its row is read, in input order. */
export async function runRouteBatch(file: string, options: BatchOptions): Promise<void> {
  const analysis = openAnalysis(file, options)
  const inputName = options.queries === '-' ? 'standard input' : options.queries
  const planRoute = createBatchPlanner(analysis)
  const inputStream = options.queries === '-' ? process.stdin : createReadStream(options.queries)
  const warnAboutUnknownKeys = createUnknownKeyWarner(inputName)
  let rowCount = 0
  try {
    for await (const row of readQueryRows(readQueryLines(inputStream))) {
      rowCount++
      warnAboutUnknownKeys(row)
      processQueryRow(analysis, planRoute, row, options, inputName)
      // Waits for the write, so that a slow reader limits the buffered output, and a closed one ends the batch.
      if ((await new Promise((resolve) => process.stdout.write('', resolve))) || terminalState.isOutputClosed) break
    }
    if (rowCount === 0) printWarning(`There is no query in ${inputName}.`)
  } catch (error) {
    throw prefixWithFileName(inputName, error)
  } finally {
    inputStream.destroy()
  }
}
