/** Returns the minimum duration of `runCount` calls in milliseconds, the method used to time the peers. */
export function measureBestMs(runCount, callback) {
  let bestMs = Infinity
  for (let run = 0; run < runCount; run++) bestMs = Math.min(bestMs, measureMs(callback))
  return bestMs
}

export function measureMs(callback) {
  const start = performance.now()
  callback()
  return performance.now() - start
}

export function computeQuantile(values, fraction) {
  const sorted = values.toSorted((a, b) => a - b)
  return sorted[Math.min(sorted.length - 1, Math.floor(fraction * sorted.length))] ?? NaN
}

/** Returns the minimum CPU time of `runCount` calls in milliseconds, which other processes do not inflate. */
export function measureBestCpuMs(runCount, callback) {
  let bestMs = Infinity
  for (let run = 0; run < runCount; run++) {
    const start = process.cpuUsage()
    callback()
    const { user, system } = process.cpuUsage(start)
    bestMs = Math.min(bestMs, (user + system) / 1000)
  }
  return bestMs
}
