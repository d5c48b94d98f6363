import type { Tile } from '../../analysis/grid/coordinates.ts'
import { isInputError } from '../../analysis/input-error.ts'
import type { WallDrawing } from '../../presentation/pictures/wall-picture.ts'
import { resolveWallSubject, type WallInput, type WallSubject } from '../../operations/wall-reports.ts'
import type { MomentOptions } from './commands/options.ts'
import { formatViewpoint, openAnalysis } from './open-analysis.ts'
import { saveOutputFile } from './output-files.ts'

export interface WallOptions extends MomentOptions, WallInput {
  readonly png?: string
}

interface CaptionedWallSubject extends WallSubject {
  readonly caption: string
}

export function openWallSubject(file: string, options: WallOptions): CaptionedWallSubject {
  const subject = resolveWallSubject(openAnalysis(file, options), options, file)
  const { analysis, wallContext, situation, player } = subject
  const viewpointSuffix =
    situation && player ? `: ${formatViewpoint(analysis, { frame: situation.frame, player: player.slot })}` : ''
  const start = analysis.coordinateSystem.convertTile(wallContext.start)
  return { ...subject, caption: `${wallContext.map.name}, start ${start}${viewpointSuffix}` }
}

/** Returns the values that `--start` accepts for `file`, or none if it cannot be read. */
export function listStartTiles(file: string, options: WallOptions): Tile[] {
  try {
    const { terrain, coordinateSystem } = openAnalysis(file, options)
    return terrain.map.starts.map(({ tile }) => coordinateSystem.convertTile(tile))
  } catch (error) {
    if (isInputError(error)) return []
    throw error
  }
}

export async function saveWallPicture(
  subject: CaptionedWallSubject,
  options: WallOptions,
  drawing: Omit<WallDrawing, 'subtitle'>,
): Promise<void> {
  if (!options.png) return
  const { renderWallPicture } = await import('../../presentation/pictures/wall-picture.ts')
  await saveOutputFile(
    options.png,
    'picture',
    renderWallPicture(subject.wallContext, { ...drawing, subtitle: subject.caption }),
    options,
  )
}
