import type { Match } from '../../analysis/model/match.ts'
import { createChokeLegend, createAreaMarks, createBaseMarks, createChokeMarks } from '../marks/terrain-marks.ts'
import { NEUTRAL_COLORS } from '../marks/unit-marks.ts'
import { formatText } from '../messages/format-message.ts'
import { renderMapPicture } from './map-picture.ts'

/** Renders a PNG of the map's areas, chokes and bases, each labeled with its ID. */
export function renderTerrainPicture({ rules, terrain }: Pick<Match, 'rules' | 'terrain'>): Uint8Array {
  const { map } = terrain
  const { mineral, geyser, other } = NEUTRAL_COLORS
  return renderMapPicture(map, rules, {
    title: map.name,
    subtitle: formatText('picture.terrainSubtitle', { width: map.width, height: map.height }),
    legend: [
      createChokeLegend(),
      {
        title: formatText('picture.neutral'),
        kinds: [
          [mineral, 'minerals'],
          [geyser, 'geyser'],
          [other, 'building'],
        ],
      },
    ],
    createMarks: (viewport) => [
      ...createChokeMarks(viewport, terrain, rules, { hasIds: true }),
      ...createBaseMarks(terrain, { hasIds: true }),
      ...createAreaMarks(terrain),
    ],
  })
}
