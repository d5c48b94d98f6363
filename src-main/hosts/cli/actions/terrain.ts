import { getCellCenter } from '../../../analysis/grid/coordinates.ts'
import type { CoordinateSystem } from '../../../analysis/model/coordinate-system.ts'
import type { Terrain } from '../../../analysis/terrain/terrain.ts'
import { createTerrainReport } from '../../../exports/reports/terrain-report.ts'
import type { CommonOptions } from '../commands/options.ts'
import { openAnalysis } from '../open-analysis.ts'
import { saveOutputFile } from '../output-files.ts'
import { formatCount, printLines, printJson, formatTable } from '../terminal.ts'

function formatTerrain({ map, areas, chokes, bases, starts }: Terrain, coordinateSystem: CoordinateSystem): string[] {
  const { usesCells, convertTile, convertLength, formatPoint } = coordinateSystem
  const [positionHeading, widthHeading] = usesCells ? ['Position', 'Width, cells'] : ['Pixel', 'Width, px']
  const getBaseRole = (baseId: number): string => {
    const start = starts.find(({ natural }) => natural === baseId)
    return bases[baseId].start ? 'start' : start ? `natural of ${convertTile(start.tile)}` : ''
  }
  const baseRows = bases.map(({ id, tile, position, area, minerals, geysers }) => [
    id,
    `${convertTile(tile)}`,
    formatPoint(position),
    area,
    minerals.length,
    geysers.length,
    getBaseRole(id),
  ])
  const chokeRows = chokes.map(({ id, center, areas, width, ramp, blockedBy }) => {
    const remarks = [ramp && 'ramp', blockedBy.length > 0 && 'blocked'].filter(Boolean).join(', ')
    return [
      id,
      formatPoint(getCellCenter(center)),
      areas.join('–'),
      +convertLength(width).toFixed(usesCells ? 1 : 0),
      remarks,
    ]
  })
  const counts = [
    formatCount(areas.length, 'area'),
    formatCount(chokes.length, 'choke'),
    formatCount(bases.length, 'base'),
  ]
  return [
    `${map.name}, ${map.width} × ${map.height} tiles: ${counts.join(', ')}, ${formatCount(starts.length, 'start')}`,
    ...(bases.length
      ? ['', ...formatTable([['Base', 'Tile', positionHeading, 'Area', 'Minerals', 'Geysers', ''], ...baseRows])]
      : []),
    ...(chokes.length
      ? ['', ...formatTable([['Choke', positionHeading, 'Areas', widthHeading, ''], ...chokeRows])]
      : []),
  ]
}

export async function printTerrain(
  file: string,
  options: CommonOptions & { grids?: boolean; png?: string },
): Promise<void> {
  const analysis = openAnalysis(file, options)
  const { terrain, match, coordinateSystem } = analysis
  if (options.png) {
    const { renderTerrainPicture } = await import('../../../presentation/pictures/terrain-picture.ts')
    await saveOutputFile(options.png, 'picture', renderTerrainPicture(match), options)
  }
  if (!options.json) printLines(...formatTerrain(terrain, coordinateSystem))
  else if (!coordinateSystem.usesCells) printJson(createTerrainReport(terrain, options))
  else printJson((await import('../../../operations/bot/bot-terrain.ts')).getTerrain({ game: analysis, live: null }))
}
