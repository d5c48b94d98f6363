import { interpolateGnBu } from 'd3-scale-chromatic'
import { formatText } from '../messages/format-message.ts'
import { createColorRamp, type LabeledTint } from './tint.ts'

export type PlayerHeatmapKind = 'army' | 'fights'

export interface PlayerHeatmapData {
  readonly kind: PlayerHeatmapKind
  readonly grid: { readonly width: number; readonly height: number; readonly values: Float32Array }
  readonly source: 'estimated' | 'exact'
  readonly gameCount: number
}

/** From blue to pale green: cool, so that it is distinct from the warm threat overlay that is drawn over it. */
const COLOR_RAMP = createColorRamp((level) => [interpolateGnBu(0.92 - (0.8 * level) / 255), Math.min(0.88, level / 70)])
const LEGEND_LABELS = {
  army: { title: 'label.armyPaths', tickLabels: ['legend.seldom', 'legend.often'] },
  fights: { title: 'legend.lossesInFights', tickLabels: ['legend.few', 'legend.many'] },
} as const

export function createPlayerHeatmapTint(
  { kind, grid, source, gameCount }: PlayerHeatmapData,
  playerName: string,
): LabeledTint {
  const { width, height, values } = grid
  const maxValue = values.reduce((a, b) => Math.max(a, b), 0) || 1
  // Square-root scale: every army crosses its own ramp, and on a linear scale that peak would leave the rest of the map
  // dark.
  const levels = Uint8Array.from(values, (value) => Math.round(255 * Math.sqrt(value / maxValue)))
  const { title, tickLabels } = LEGEND_LABELS[kind]
  return {
    tint: { width, height, levels, ramp: COLOR_RAMP, style: 'smooth' },
    legend: {
      title: formatText(title),
      source,
      detail: formatText('legend.playerGames', { player: playerName, count: gameCount }),
      scale: { ramp: COLOR_RAMP, ticks: tickLabels.map((code, fraction) => [fraction, formatText(code)]) },
    },
  }
}
