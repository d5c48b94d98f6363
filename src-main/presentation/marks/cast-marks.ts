import type { ActiveCast } from '../../analysis/casts/active-casts.ts'
import type { Frame, Pixel } from '../../analysis/grid/coordinates.ts'
import type { Message } from '../../analysis/model/message.ts'
import type { SpellArea, SpellId } from '../../analysis/model/spells.ts'
import type { LegendEntry } from '../color-scales/legend.ts'
import { createText, type Shape } from '../display-list/shapes.ts'
import { getScale, type Viewport } from '../display-list/viewport.ts'
import { formatText } from '../messages/format-message.ts'

/** The area of a spell at one frame. */
export interface CastArea extends SpellArea {
  readonly spell: keyof typeof SPELL_STYLES
  readonly center: Pixel
  /** Null for an aura. */
  readonly secondsLeft: number | null
}

/** A spell that only gives vision or cloak has a large area, which is left unfilled. */
const SPELL_STYLES = {
  psionicStorm: { code: 'spell.psionicStorm', color: '#7fd4ff', isFilled: true },
  irradiate: { code: 'spell.irradiate', color: '#b6f24a', isFilled: true },
  parasiticBomb: { code: 'spell.parasiticBomb', color: '#b6f24a', isFilled: true },
  fungalGrowth: { code: 'spell.fungalGrowth', color: '#4ade9b', isFilled: true },
  darkSwarm: { code: 'spell.darkSwarm', color: '#ffb347', isFilled: true },
  microbialShroud: { code: 'spell.microbialShroud', color: '#ffb347', isFilled: true },
  disruptionWeb: { code: 'spell.disruptionWeb', color: '#d5b8ff', isFilled: true },
  blindingCloud: { code: 'spell.blindingCloud', color: '#d5b8ff', isFilled: true },
  nuclearStrike: { code: 'spell.nuclearStrike', color: '#ff4d3d', isFilled: true },
  recall: { code: 'spell.recall', color: '#5c8dff', isFilled: true },
  stasisField: { code: 'spell.stasisField', color: '#bfe9ff', isFilled: true },
  plague: { code: 'spell.plague', color: '#e0457b', isFilled: true },
  emp: { code: 'spell.emp', color: '#f5e663', isFilled: true },
  scannerSweep: { code: 'spell.scannerSweep', color: '#f2f6fa', isFilled: false },
  cloakingField: { code: 'spell.cloakingField', color: '#93a7ff', isFilled: false },
} as const satisfies Partial<Record<SpellId, { code: Message['code']; color: string; isFilled: boolean }>>

/** The other spells affect single units, and have no area to draw. */
const hasStyle = (id: SpellId): id is CastArea['spell'] => id in SPELL_STYLES

const POINTS_PER_CORNER = 9
/** An area that is narrower on the screen gets no label. */
const MIN_LABELED_WIDTH_SCREEN_PIXELS = 36

export function listCastAreas(casts: readonly ActiveCast[], frame: Frame, framesPerSecond: number): CastArea[] {
  return casts.flatMap(({ cast: { spell, endFrame, frame: startFrame }, center }) => {
    if (!center || !spell.area || !hasStyle(spell.id)) return []
    const isTimed = endFrame - startFrame === spell.durationFrames
    const secondsLeft = isTimed ? Math.ceil((endFrame - frame) / framesPerSecond) : null
    return { ...spell.area, spell: spell.id, center, secondsLeft }
  })
}

function traceOutline({ center: [x, y], halfWidth, halfHeight, radius }: CastArea): Pixel[] {
  const points: Pixel[] = []
  for (let corner = 0; corner < 4; corner++) {
    const cornerX = x + (corner === 0 || corner === 3 ? halfWidth : -halfWidth)
    const cornerY = y + (corner < 2 ? halfHeight : -halfHeight)
    for (let step = 0; step < (radius > 0 ? POINTS_PER_CORNER : 1); step++) {
      const angle = ((corner + step / (POINTS_PER_CORNER - 1)) * Math.PI) / 2
      points.push([cornerX + radius * Math.cos(angle), cornerY + radius * Math.sin(angle)])
    }
  }
  return points
}

export const createCastMarks = (areas: readonly CastArea[]): Shape[] =>
  areas.map((area) => {
    const { color, isFilled } = SPELL_STYLES[area.spell]
    const stroke = { color, width: 1.5, dash: isFilled ? undefined : [5, 5] }
    return { kind: 'polygon', corners: traceOutline(area), fill: isFilled ? `${color}55` : undefined, stroke }
  })

/** Labels each area with the seconds that it has left. */
export const createCastLabels = (viewport: Viewport, areas: readonly CastArea[]): Shape[] =>
  areas.flatMap(({ spell, center: [x, y], halfWidth, halfHeight, radius, secondsLeft }) => {
    if (secondsLeft === null || 2 * (halfWidth + radius) * getScale(viewport, [x, y]) < MIN_LABELED_WIDTH_SCREEN_PIXELS)
      return []
    const text = formatText('spell.secondsLeft', { seconds: secondsLeft })
    return createText([x, y - halfHeight - radius], text, { color: SPELL_STYLES[spell].color, size: 11, offsetY: -8 })
  })

export function createCastLegend(spells: readonly CastArea['spell'][]): LegendEntry[] {
  const kinds = [...new Set(spells)].sort().map((spell) => {
    const { code, color, isFilled } = SPELL_STYLES[spell]
    return [color, formatText(code), isFilled ? undefined : 'dashed'] as const
  })
  return kinds.length > 0 ? [{ title: formatText('spell.legendTitle'), source: 'estimated', kinds }] : []
}
