/** Runs `draw` as an effect, throttled to once per animation frame however often its dependencies change. */
export function createAnimationFrameEffect(draw: () => void): void {
  let requestedFrameCount = $state(0)
  let drawnFrameCount = 0
  let isDirty = false
  let requestId = 0
  function requestFrame(): void {
    requestId ||= requestAnimationFrame(() => {
      requestId = 0
      if (isDirty) requestedFrameCount++
    })
  }
  $effect(() => {
    isDirty = requestedFrameCount === drawnFrameCount
    drawnFrameCount = requestedFrameCount
    // Also requested after a draw, so that a change early in the next frame is drawn in that frame instead of one later.
    requestFrame()
    if (!isDirty) draw()
  })
  $effect(() => () => cancelAnimationFrame(requestId))
}

/**
 * Returns a reactive getter that mirrors `condition`, but turns false once the condition has been true for `timeoutMs`.
 */
export function createTimeLimitedCondition(condition: () => boolean, timeoutMs: number): () => boolean {
  const isTrue = $derived.by(condition)
  let hasTimedOut = $state(false)
  $effect(() => {
    hasTimedOut = false
    if (!isTrue) return
    const timer = setTimeout(() => (hasTimedOut = true), timeoutMs)
    return () => clearTimeout(timer)
  })
  return () => isTrue && !hasTimedOut
}
