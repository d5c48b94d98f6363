import { interpolateInferno } from 'd3-scale-chromatic'
import type { Pixel } from '../../analysis/grid/coordinates.ts'
import { summarizeGaps } from '../../analysis/model/unit-coverage.ts'
import { formatInteger } from '../messages/format-integer.ts'
import { formatMessage, formatText } from '../messages/format-message.ts'
import type { LegendEntry } from './legend.ts'
import { decodeOverlayLevels, getOverlayLevel, OVERLAY_SCALES, type Overlay } from './overlay.ts'
import { createColorRamp, type Tint } from './tint.ts'

const DETECTION_COLOR = '#c79bff'
// Both ramps are safe for red-green color blindness: threat darkens monotonically, and influence is blue against
// orange.
const getThreatColor = (fraction: number): string => interpolateInferno(0.9 - 0.68 * fraction ** 0.8)
export const [FRIENDLY_COLOR, ENEMY_COLOR] = ['#2f9bff', '#ff7b1c']

const OVERLAY_RAMPS: Record<Overlay['scale'], Uint8Array> = {
  threat: createColorRamp((level) => [getThreatColor(level / 255), 0.3 + 0.42 * (level / 255) ** 0.7]),
  detection: createColorRamp((level) => [DETECTION_COLOR, 0.2 + 0.4 * (level / 255)]),
  influence: createColorRamp((level) => [
    level < 128 ? ENEMY_COLOR : FRIENDLY_COLOR,
    Math.min(0.78, 1.35 * Math.max(0, Math.abs(level - 128) / 128 - 0.03)),
  ]),
}

/** May overwrite `levelBuffer`, which saves an allocation for each frame. */
export const createOverlayTint = (overlay: Overlay, levelBuffer?: Uint8Array): Tint => ({
  width: overlay.width,
  height: overlay.height,
  levels: decodeOverlayLevels(overlay, levelBuffer),
  ramp: OVERLAY_RAMPS[overlay.scale],
  style: overlay.scale === 'influence' ? 'smooth' : 'outlined',
})

interface OverlaySubject {
  /** Undefined if there is no player, as on a map without a replay. */
  readonly playerName: string | undefined
  /** The label of the unit type that the threat is computed for. */
  readonly targetLabel: string
  /** Whether the threat is limited to what the player knew. */
  readonly isKnownView: boolean
  readonly source?: LegendEntry['source']
  readonly gaps?: Overlay['gaps']
}

/** If the subject has `gaps`, the legend says that the overlay is unknown, and why. */
export function createOverlayLegend(scale: Overlay['scale'], subject: OverlaySubject): LegendEntry {
  const legend = createCompleteOverlayLegend(scale, subject)
  if (!subject.gaps?.length) return legend
  return {
    ...legend,
    title: formatText('coverage.unknownTitle', { title: legend.title }),
    detail: formatMessage(summarizeGaps(subject.gaps)),
    source: undefined,
  }
}

function createCompleteOverlayLegend(
  scale: Overlay['scale'],
  { playerName, targetLabel, isKnownView, source }: OverlaySubject,
): LegendEntry {
  const createScale = (tickValues: number[]): LegendEntry['scale'] => ({
    ramp: OVERLAY_RAMPS[scale],
    ticks: tickValues.map((value) => [
      OVERLAY_SCALES[scale].findIndex((levelValue) => levelValue >= value - 1e-6) / 255,
      formatInteger(value),
    ]),
  })
  if (scale === 'detection') {
    const text =
      playerName === undefined
        ? formatText('legend.cloakedUnitsSeen')
        : formatText('legend.playerCloakedUnitsSeen', { playerName })
    return { title: formatText('label.detection'), source, kinds: [[DETECTION_COLOR, text]] }
  }
  if (scale === 'influence') {
    const detail = formatText('legend.influenceDetail', { playerName: String(playerName) })
    return { title: formatText('label.influence'), source, detail, scale: createScale([-1600, -200, 0, 200, 1600]) }
  }
  return {
    title: isKnownView ? formatText('legend.knownThreat') : formatText('label.threat'),
    source,
    detail: formatText('legend.threatDetail', {
      hasPlayer: playerName !== undefined,
      player: playerName ?? '',
      unit: { unit: targetLabel },
    }),
    scale: createScale([0, 25, 100, 225, 400]),
  }
}

/** Returns the readout text for the overlay at pixel (x, y), or an empty string where threat or detection is zero. */
export function formatOverlayValue(overlay: Overlay, [x, y]: Pixel): string {
  const { width, cellSize, scale } = overlay
  const level = getOverlayLevel(overlay, Math.floor(y / cellSize) * width + Math.floor(x / cellSize))
  const value = OVERLAY_SCALES[scale][level]
  if (value === 0 && overlay.gaps.length > 0) return formatText('coverage.unknownHere')
  if (scale === 'influence')
    return formatText('legend.influenceValue', { sign: value > 0 ? '+' : '', value: formatInteger(value) })
  if (level === 0) return ''
  return scale === 'detection'
    ? formatText('legend.detected')
    : formatText('legend.threatValue', { isClamped: level === 255, value: formatInteger(value) })
}
