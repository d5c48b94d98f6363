export interface Quality {
  /** The limit on device pixels per CSS pixel in the 3D scene. */
  readonly maxPixelRatio: number
  /** The terrain's fine patterns. */
  readonly hasDetails: boolean
  /** Without them nothing has a shadow, and mobile units are icons, whose movement needs no 3D render. */
  readonly hasUnitModels: boolean
}

/** From best to fastest. */
export const QUALITY_LEVELS: readonly Quality[] = [
  { maxPixelRatio: 2, hasDetails: true, hasUnitModels: true },
  { maxPixelRatio: 1, hasDetails: true, hasUnitModels: true },
  { maxPixelRatio: 1, hasDetails: true, hasUnitModels: false },
  { maxPixelRatio: 0.6, hasDetails: false, hasUnitModels: false },
]

/** A software renderer starts at this level, and a still image never gets a lower one. */
const BASIC_LEVEL_INDEX = QUALITY_LEVELS.findIndex(({ hasUnitModels }) => !hasUnitModels)

/** 20 frames per second. A display or a power saver that is limited to 30 stays below it. */
const MAX_FRAME_MS = 50
const SAMPLE_COUNT = 12

/** Lowers the quality by one level whenever most of the latest frames were slow. It never raises it. */
export class AdaptiveQuality {
  #levelIndex: number
  #frameTimesMs: number[] = []

  constructor(isSoftwareRenderer: boolean) {
    this.#levelIndex = isSoftwareRenderer ? BASIC_LEVEL_INDEX : 0
  }

  get quality(): Quality {
    return QUALITY_LEVELS[this.#levelIndex]
  }

  /** The quality for a scene that is not in motion. It shows the same units as `quality`. */
  get stillQuality(): Quality {
    return QUALITY_LEVELS[Math.min(this.#levelIndex, BASIC_LEVEL_INDEX)]
  }

  /** Returns whether `quality` changed. */
  recordFrame(durationMs: number): boolean {
    this.#frameTimesMs = [...this.#frameTimesMs, durationMs].slice(-SAMPLE_COUNT)
    const slowCount = this.#frameTimesMs.filter((timeMs) => timeMs > MAX_FRAME_MS).length
    if (slowCount < 0.75 * SAMPLE_COUNT || this.#levelIndex === QUALITY_LEVELS.length - 1) return false
    this.#levelIndex++
    this.#frameTimesMs = []
    return true
  }
}
