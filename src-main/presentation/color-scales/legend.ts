/** A category of a legend. `symbol` defaults to a filled square. */
export type LegendKind = readonly [color: string, text: string, symbol?: 'line' | 'dashed']

/** The legend of a tint or of marks: a continuous `scale` with ticks, or a list of categories in `kinds`. */
export interface LegendEntry {
  readonly title: string
  readonly detail?: string
  /** Set if the entry describes something that is derived from unit states. */
  readonly source?: 'estimated' | 'exact'
  readonly scale?: { readonly ramp: Uint8Array; readonly ticks: readonly (readonly [fraction: number, text: string])[] }
  readonly kinds?: readonly LegendKind[]
  /** Set if the user imported the tint and can remove it. */
  readonly onRemove?: () => void
}

/**
 * Returns the CSS color that a legend shows at `fraction` of `ramp`. Opacity is amplified, because a legend has a dark
 * background instead of the terrain.
 */
export function getLegendColor(ramp: Uint8Array, fraction: number): string {
  const [red, green, blue, alpha] = ramp.subarray(4 * Math.max(1, Math.round(255 * fraction)))
  return `rgba(${red}, ${green}, ${blue}, ${Math.min(1, alpha / 100)})`
}
