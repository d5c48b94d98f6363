/** A measure as a fraction, so that it adds up over players and games. */
export type Ratio = readonly [numerator: number, denominator: number]

export const sumRatios = (ratios: readonly Ratio[]): Ratio =>
  ratios.reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0])
