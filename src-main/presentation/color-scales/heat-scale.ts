/** Values quantized to tint levels on a linear scale, from `min` at level 1 to `max` at level 255. */
interface HeatScale {
  readonly min: number
  readonly max: number
  /** True if the values have both signs. The scale is then symmetric around zero. */
  readonly isDiverging: boolean
  /** Level 0 is transparent, and is used for zero, infinity, NaN and sentinel values. */
  readonly levels: Uint8Array
}

export const isDisplayable = (value: number): boolean => value !== 0 && Number.isFinite(value)

/** The largest int32. Bots write it, or the maximum of a wider type, for "unreachable". */
const MIN_SENTINEL_MAGNITUDE = 2 ** 31 - 1

/** Replaces sentinel values with NaN, if they are so large that all other values would share one level. */
function clearSentinels(values: Float64Array): Float64Array {
  let [largestOrdinary, smallestSentinel] = [0, Infinity]
  for (const value of values) {
    const magnitude = Math.abs(value)
    if (magnitude >= MIN_SENTINEL_MAGNITUDE) smallestSentinel = Math.min(smallestSentinel, magnitude)
    else if (magnitude > largestOrdinary) largestOrdinary = magnitude
  }
  if (largestOrdinary === 0 || smallestSentinel < 255 * largestOrdinary) return values
  return values.map((value) => (Math.abs(value) < MIN_SENTINEL_MAGNITUDE ? value : NaN))
}

/** Quantizes `gridValues` to levels. At least one value must satisfy `isDisplayable`. */
export function computeHeatScale(gridValues: Float64Array): HeatScale {
  const values = clearSentinels(gridValues)
  const displayableValues = values.filter(isDisplayable)
  const lowerBound = displayableValues.reduce((a, b) => Math.min(a, b), 0)
  const upperBound = displayableValues.reduce((a, b) => Math.max(a, b), 0)
  const isDiverging = lowerBound < 0 && upperBound > 0
  const maxMagnitude = Math.max(-lowerBound, upperBound)
  const [min, max] = isDiverging ? [-maxMagnitude, maxMagnitude] : [lowerBound, upperBound]
  // Divide before subtracting, so that values near the largest double do not overflow.
  const normalizeValue = (value: number): number => (value / maxMagnitude - min / maxMagnitude) / (isDiverging ? 2 : 1)
  const levels = new Uint8Array(values.length)
  values.forEach(
    (value, cell) => (levels[cell] = isDisplayable(value) ? 1 + Math.round(254 * normalizeValue(value)) : 0),
  )
  return { min, max, isDiverging, levels }
}

/** Formats `value` compactly for a legend, in scientific notation if its magnitude is outside [1e-3, 1e7). */
export function formatNumber(value: number, significantDigits: number): string {
  const isStandardNotation = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7)
  return value.toLocaleString('en', {
    maximumSignificantDigits: significantDigits,
    notation: isStandardNotation ? 'standard' : 'scientific',
  })
}
