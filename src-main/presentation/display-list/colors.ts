import { hsl, rgb } from 'd3-color'

/** The outline that separates a mark from any terrain. */
export const OUTLINE_COLOR = '#0a0e14'
/** The background of text labels on the map. */
export const LABEL_BACKGROUND_COLOR = '#10151ee8'

/** Returns the perceived brightness (luma) of `color`, from 0 to 1. */
function getLuma(color: string): number {
  const { r, g, b } = rgb(color)
  return (0.3 * r + 0.59 * g + 0.11 * b) / 255
}

/**
 * Mixes `color` with white up to a luma of 0.48, because the game's blue and brown player colors lack contrast on dark
 * panels.
 */
export function lightenForDarkBackground(color: string): string {
  const [{ r, g, b }, luma] = [rgb(color), getLuma(color)]
  const whiteFraction = Math.max(0, (0.48 - luma) / (1.001 - luma))
  return `rgb(${[r, g, b].map((channel) => Math.round(channel + (255 - channel) * whiteFraction)).join(' ')})`
}

function computeTeamColor(playerColor: string): string {
  const { h, s, l } = hsl(playerColor)
  const lightness = Math.max(l, 0.62 - 0.4 * getLuma(playerColor))
  // Saturation falls as lightness rises, so that the brown player does not turn orange.
  return hsl(h, (s * l) / lightness, lightness).formatHex()
}

const teamColors = new Map<string, string>()

/** Returns `playerColor` as `#rrggbb`, light enough that the shaded faces of a model keep its hue. */
export const getTeamColor = (playerColor: string): string =>
  teamColors.getOrInsertComputed(playerColor, computeTeamColor)
