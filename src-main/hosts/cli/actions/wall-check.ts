import type { CoordinateSystem } from '../../../analysis/model/coordinate-system.ts'
import { findPlayerWall } from '../../../analysis/walls/replay/find-player-wall.ts'
import { getMatchCoordinateSystem } from '../../../exports/conventions/conventions.ts'
import { runWallCheck, type WallCheckOutcome } from '../../../operations/wall-reports.ts'
import { printLines, printJson, printWarning } from '../terminal.ts'
import { openWallSubject, saveWallPicture, type WallOptions } from '../wall-subject.ts'
import { formatText } from '../../../presentation/messages/format-message.ts'

const formatNotes = ({ report, check, leaks }: WallCheckOutcome, coordinateSystem: CoordinateSystem): string[] => [
  ...report.problems,
  ...check.remarks,
  ...leaks.flatMap(({ position, text, seal }) => [
    `At ${coordinateSystem.usesCells ? '' : 'pixel '}${coordinateSystem.formatPoint(position)}: ${text}`,
    ...(seal ? [`Fix: ${seal}`] : []),
  ]),
]

export async function printWallCheck(file: string, options: WallOptions): Promise<void> {
  const subject = openWallSubject(file, options)
  const { analysis, wallContext, situation, player } = subject
  const { coordinateSystem } = analysis
  const outcome = runWallCheck(subject, options)
  const { check, leaks, buildings, requestedBuildings, illegalBuildings, report } = outcome
  if (buildings.length === 0) printWarning(formatText('wallReport.noBuildings'))
  const { title } = check
  const notes = formatNotes(outcome, coordinateSystem)
  const pictureCoordinates = getMatchCoordinateSystem(analysis.match)
  const pictureNotes =
    options.png && pictureCoordinates.usesCells !== coordinateSystem.usesCells
      ? formatNotes(runWallCheck(subject, options, true, pictureCoordinates), pictureCoordinates)
      : notes

  // The picture shows only the buildings of the player's wall, not the whole base.
  const playerWall =
    options.png && situation && player
      ? findPlayerWall(analysis.match, wallContext.wallRules, player.slot, situation.frame)
      : null
  const drawnBuildings = playerWall ? [...playerWall.buildings, ...requestedBuildings] : buildings
  await saveWallPicture(subject, options, {
    title,
    notes: pictureNotes,
    leaks,
    buildings: drawnBuildings,
    illegalIndexes: illegalBuildings.map((building) => drawnBuildings.indexOf(building)),
  })
  if (!options.json) return printLines(subject.caption, ...[`${title}.`, ...notes].map((line) => `  ${line}`))
  printJson(report)
}
