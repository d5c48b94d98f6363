const MAX_DELAY_MS = 1000

/**
 * Collects garbage once the page is idle. A closed game leaves megabytes of grids in the old generation, which add
 * little to V8's own heap, so V8 lets a dozen games accumulate. Only the desktop host exposes `gc`.
 */
export function scheduleGarbageCollection(): void {
  const { gc } = globalThis
  if (gc) requestIdleCallback(() => gc(), { timeout: MAX_DELAY_MS })
}

/**
 * Once the page is idle, empties Chromium's caches of images, glyphs and free memory, which
 * grow with each game. The next paint refills them. Only the desktop host exposes `clearCaches`.
 */
export function scheduleCacheRelease(): void {
  const { clearCaches } = globalThis as { clearCaches?: () => void }
  if (clearCaches) requestIdleCallback(() => clearCaches(), { timeout: MAX_DELAY_MS })
}
