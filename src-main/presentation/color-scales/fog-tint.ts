import { formatText } from '../messages/format-message.ts'
import type { LegendEntry } from './legend.ts'
import { createColorRamp, type Tint } from './tint.ts'

const FOG_COLOR = '#070a10'
/** By the values of `VisionModel.getFogOfWar`: never seen, explored and visible. */
const FOG_LEVELS = [0, 128, 255]
const [UNEXPLORED_OPACITY, EXPLORED_OPACITY] = [0.8, 0.5]

const FOG_RAMP = createColorRamp((level) => [
  FOG_COLOR,
  level < 128
    ? UNEXPLORED_OPACITY + ((EXPLORED_OPACITY - UNEXPLORED_OPACITY) * level) / 128
    : (EXPLORED_OPACITY * (255 - level)) / 127,
])

export const createFogTint = ({ width, height }: Pick<Tint, 'width' | 'height'>, fog: Uint8Array): Tint => ({
  width,
  height,
  levels: fog.map((value) => FOG_LEVELS[value]),
  ramp: FOG_RAMP,
  style: 'smooth',
})

export const createFogLegend = (player: string, source: LegendEntry['source']): LegendEntry => ({
  title: formatText('vision.legendTitle', { player }),
  source,
  kinds: [
    ['#9aa78f', formatText('vision.visible')],
    ['#515950', formatText('vision.explored')],
    ['#24292a', formatText('vision.unexplored')],
  ],
})
