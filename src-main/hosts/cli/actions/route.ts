import { createRouteReport } from '../../../exports/reports/route-report.ts'
import { resolveRouteQuery } from '../../../operations/requests/resolve-request.ts'
import { addTileNote } from '../../../operations/requests/tile-note.ts'
import { planRoute } from '../../../operations/routes.ts'
import type { MomentOptions } from '../commands/options.ts'
import { formatDepartures, formatRoute, formatRouteSummary } from '../format-route.ts'
import { formatViewpoint, openAnalysis, warnAboutGaps } from '../open-analysis.ts'
import { saveOutputFile } from '../output-files.ts'
import { printLines, printJson } from '../terminal.ts'
import { enableLateTiering } from '../v8-flags.ts'

export async function printRoute(file: string, options: MomentOptions & { png?: string }): Promise<void> {
  enableLateTiering()
  const analysis = openAnalysis(file, options)
  const { rules } = analysis
  const query = resolveRouteQuery(analysis, options)
  const route = addTileNote(analysis, query, planRoute(analysis, query))
  warnAboutGaps(route.gaps)
  const viewpointText = query.viewpoint ? formatViewpoint(analysis, query.viewpoint) : 'no enemies'
  const title = `${rules.units[query.unit].label}, ${route.planner} route: ${viewpointText}`
  if (options.png) {
    const { renderRoutePicture } = await import('../../../presentation/pictures/moment-picture.ts')
    const subtitle = `${analysis.info.map.name}: ${formatRouteSummary(analysis, route)}`
    await saveOutputFile(
      options.png,
      'picture',
      renderRoutePicture(analysis, query, route, { title, subtitle }),
      options,
    )
  }
  if (options.json) return printJson(createRouteReport(analysis.match, query, route, analysis.coordinateSystem))
  const alternativeLines = route.alternatives.flatMap((alternative, index) => [
    `Alternative ${index + 1}`,
    ...formatRoute(analysis, alternative),
  ])
  printLines(title, ...formatRoute(analysis, route), ...formatDepartures(analysis, route), ...alternativeLines)
}
