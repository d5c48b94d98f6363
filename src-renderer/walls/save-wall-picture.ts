import type { DescribedWall, ServiceCalls } from '../../src-preload/contract/index.ts'
import { saveFile } from '../app/files.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatMessage } from '../../src-preload/contract/shared-values.ts'
import { formatText, formatName } from '../ui/format-text.ts'
import type { CheckedPlan } from './wall-selection.svelte.ts'
import { formatBreach } from './format-breach.ts'
import type { WallTabState } from './wall-tab-state.svelte.ts'

type WallDrawingOptions = Omit<Parameters<ServiceCalls['renderWallPicture']>[0], 'analysisKey' | 'subtitle'>

/**
 * Renders `drawing` and saves it as a PNG file. `frame` is non-null if the buildings come from the player's state in
 * the replay.
 */
function savePicture(game: GameSession, walls: WallTabState, drawing: WallDrawingOptions, frame: number | null): void {
  const { analysisKey, info, overview } = game
  const playerSuffix =
    frame === null
      ? ''
      : `: ${formatText('wallPanel.pictureMoment', { player: game.getPlayerName(walls.player), time: game.formatTime(frame), source: formatText('common.source', { source: overview.source }) })}`
  const subtitle =
    formatText('wallPanel.pictureSubtitle', {
      map: info.map.name,
      startName: walls.getStartName(drawing.start),
      tile: game.coordinateSystem.convertTile(drawing.start).join(),
    }) + playerSuffix
  service
    .renderWallPicture({ ...drawing, analysisKey, subtitle })
    .then((png) => saveFile(game.getExportFileName('-wall.png'), png), messages.reportError)
}

/** Saves a picture of `checkedPlan`. Like the panel, it shows only the leaks that admit the selected enemy type. */
export function saveCheckedPlanPicture(game: GameSession, walls: WallTabState, checkedPlan: CheckedPlan): void {
  const { plan, blocks, remarks, leaks: allLeaks, problems } = checkedPlan
  const { visibleMode, replayWall, fixes, enemyType: against } = walls
  const isReplayWall = visibleMode === 'real'
  const enemyType = game.rules.units[against]
  const title = blocks.includes(against)
    ? formatText('wallPanel.wallStopsUnit', { unit: formatName(enemyType.label) })
    : formatBreach(checkedPlan, enemyType)
  const leaks = allLeaks.filter(({ admits }) => admits.includes(against))
  const notes = [
    ...leaks.map(
      (leak) => `${formatMessage(leak.message)} ${formatMessage(fixes?.[allLeaks.indexOf(leak)]?.message ?? '')}`,
    ),
    ...problems.flatMap((problem, index) =>
      problem && !isReplayWall
        ? formatText('wallPanel.illegalBuilding', { number: index + 1, problem: formatMessage(problem) })
        : [],
    ),
    ...remarks,
  ]
  savePicture(
    game,
    walls,
    {
      ...plan,
      title,
      notes,
      leaks,
      illegalIndexes: problems.flatMap((problem, index) => (problem && !isReplayWall ? [index] : [])),
    },
    isReplayWall ? (replayWall.fallbackFrame ?? game.clock.frame) : null,
  )
}

export function saveFoundWallPicture(
  game: GameSession,
  walls: WallTabState,
  { buildings, door, heading, caption }: DescribedWall,
): void {
  const { search, startTile: start } = walls
  const { title = formatText('wallPanel.untitled'), gone } = search.result ?? {}
  savePicture(
    game,
    walls,
    {
      start,
      gone,
      mapFrame: search.replayState?.frame,
      buildings,
      door,
      title: `${title}: ${heading.toLowerCase()}`,
      notes: caption,
    },
    search.replayState?.frame ?? null,
  )
}
