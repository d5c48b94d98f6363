import type { Wall, WallRequest } from '../../../analysis/walls/wall.ts'
import {
  formatBuildOrder,
  formatWallCaption,
  formatWallKind,
  formatWallDetails,
  formatWallSearchTitle,
} from '../../../exports/reports/format-wall.ts'
import { NOOP_JOB_CONTEXT } from '../../../operations/job-context.ts'
import type { GameAnalysis } from '../../../analysis/game-analysis.ts'
import { searchWalls } from '../../../operations/wall-search.ts'
import { createWallSearchReport, resolveWallRequest, type WallSearchInput } from '../../../operations/wall-reports.ts'
import { runWithProgressBar } from '../progress-bar.ts'
import { printLines, printJson } from '../terminal.ts'
import { openWallSubject, saveWallPicture, type WallOptions } from '../wall-subject.ts'
import { formatMessage } from '../../../presentation/messages/format-message.ts'

function formatWall({ rules, coordinateSystem }: GameAnalysis, wall: Wall, index: number): string[] {
  const buildingLabels = wall.buildings.map(
    ({ type, tile, standing }) =>
      `${rules.units[type].label} ${coordinateSystem.convertTile(tile)}${standing ? ' (stands)' : ''}`,
  )
  return [
    '',
    `${index + 1}. ${formatWallKind(wall, coordinateSystem)}: ${buildingLabels.join('; ')}`,
    ...[...formatBuildOrder(rules, wall), ...formatWallDetails(rules, wall, coordinateSystem)].map(
      (line) => `   ${line}`,
    ),
  ]
}

const canLiftAnyBuilding = ({ rules, wallRules }: GameAnalysis, { race, set }: WallRequest): boolean =>
  wallRules.gateTypes.some((gate) => rules.units[gate].race === race && (set?.includes(gate) ?? true))

export async function printWalls(file: string, options: WallOptions & WallSearchInput): Promise<void> {
  const subject = openWallSubject(file, options)
  const { analysis } = subject
  const { rules, coordinateSystem } = analysis
  const request = resolveWallRequest(subject, options)
  const search = await runWithProgressBar((reportProgress) =>
    searchWalls(analysis, request, { ...NOOP_JOB_CONTEXT, reportProgress }),
  )

  const bestWall = search.walls.at(0)
  const latenessText = bestWall?.lateness ? formatMessage(bestWall.lateness.message) : null
  const blocksOwnUnits = bestWall?.kind === 'closed' && !canLiftAnyBuilding(analysis, request)
  const advice =
    'None of these buildings lifts, so it stops your own units of that size too. "--goal door" leaves a way out.'
  const summary = [formatMessage(search.message), blocksOwnUnits ? advice : [], latenessText ?? []].flat()
  await saveWallPicture(subject, options, {
    title: formatWallSearchTitle(rules, request),
    notes: [...summary, ...(bestWall ? formatWallCaption(rules, bestWall, coordinateSystem) : [])],
    buildings: bestWall?.buildings ?? [],
    door: bestWall?.door,
    centre: search.place?.centre,
  })
  if (!options.json)
    return printLines(
      subject.caption,
      ...summary,
      ...search.walls.flatMap((wall, index) => formatWall(analysis, wall, index)),
    )
  printJson(createWallSearchReport(subject, request, search))
}
