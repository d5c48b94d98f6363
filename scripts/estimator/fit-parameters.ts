const MAX_STEP_COUNT = 4
const MIN_RELATIVE_GAIN = 0.0005

/**
 * Minimizes `computeLoss` by coordinate search over positive parameters. Each sweep multiplies or divides each one by a
 * factor for as long as that helps; the factor starts at `initialFactor` and takes its square root after each sweep.
 */
export function fitParameters<Parameters extends Readonly<Record<string, number>>>(
  initial: Parameters,
  computeLoss: (parameters: Parameters) => number,
  initialFactor: number,
  sweepCount: number,
): Parameters {
  let [best, minLoss] = [initial, computeLoss(initial)]
  for (let sweep = 0, factor = initialFactor; sweep < sweepCount; sweep++, factor = Math.sqrt(factor)) {
    for (const name of Object.keys(initial)) {
      const startValue = best[name]
      for (const multiplier of [factor, 1 / factor]) {
        for (let stepCount = 0; stepCount < MAX_STEP_COUNT; stepCount++) {
          const candidate = { ...best, [name]: +(best[name] * multiplier).toPrecision(4) }
          const loss = computeLoss(candidate)
          if (!(loss < minLoss * (1 - MIN_RELATIVE_GAIN))) break
          ;[best, minLoss] = [candidate, loss]
        }
        if (best[name] !== startValue) break
      }
    }
    console.error(`sweep ${sweep + 1}: loss ${minLoss.toFixed(4)}`)
  }
  return best
}
