import type { LegendEntry } from '../../src-main/presentation/color-scales/legend.ts'
import { getBoundingBox } from '../../src-main/presentation/display-list/boxes.ts'
import type { Shape } from '../../src-main/presentation/display-list/shapes.ts'
import type { Viewport } from '../../src-main/presentation/display-list/viewport.ts'
import type { Pixel } from '../../src-preload/contract/index.ts'
import type { CameraRig } from '../scene/camera-rig.ts'
import { QUALITY_LEVELS } from '../scene/adaptive-quality.ts'
import type { Solid } from '../scene/solid.ts'

export interface Pointer {
  /** In integer map pixels. */
  readonly position: Pixel
  /** Returns the distance in CSS pixels from the pointer to the projection of `point`, for hit testing. */
  getScreenDistance(point: Pixel, elevation?: number): number
  /** CSS pixels per map pixel at the pointer. */
  readonly scale: number
  readonly isShiftDown: boolean
}

export interface Drag {
  onMove(pointer: Pointer): void
  /** `hasMoved` is false if the gesture was a click. */
  onEnd?(pointer: Pointer, hasMoved: boolean): void
}

/** Handles pointer input on the map. Input that no tool consumes pans, orbits or zooms the camera. */
export interface Tool {
  /** A one-line instruction for the user. */
  readonly hint?: string
  readonly cursor?: string
  /**
   * Called when the left button is pressed. Returning a `Drag` captures the gesture, so the camera does not receive it.
   */
  onPress?(pointer: Pointer): Drag | undefined
  /** Both click handlers return true if they consumed the click. */
  onClick?(pointer: Pointer): boolean
  onRightClick?(pointer: Pointer): boolean
  /** Takes the mouse wheel from the camera. `factor` is above 1 for zooming out. */
  onZoom?(factor: number): void
}

/** In z-order, bottom first. */
const DRAW_LAYERS = ['ground', 'routes', 'units', 'labels', 'armies', 'notes', 'handles'] as const
type DrawLayer = (typeof DRAW_LAYERS)[number]
/** `getLayerShapes` returns the shapes of another layer, for marks that avoid them. */
type MarkProvider = (viewport: Viewport, getLayerShapes: (layer: DrawLayer) => readonly Shape[]) => readonly Shape[]

/**
 * The registry of the marks, solids and tools that a game's features add to the map. Each registered function
 * runs again when reactive state that it read changes. All are registered while the features are installed.
 */
export class Stage {
  /** Null until the map is mounted, or if WebGL is unavailable. */
  camera = $state.raw<CameraRig | null>(null)
  /** CSS pixels per map pixel at the center of the view. */
  scale = $state(0)
  quality = $state.raw(QUALITY_LEVELS[0])
  /** Null while the pointer is outside the map. */
  pointer = $state.raw<Pointer | null>(null)
  /** Set by the map's component, for `captureMap`. */
  captureCanvas: (() => HTMLCanvasElement) | null = null
  /** True during the capture of an exported picture, which omits editing handles. */
  isCapturing = $state(false)
  /** Incremented on every camera change. */
  cameraVersion = $state(0)
  /** Whether the camera follows a subject. Any other move of its target ends that. */
  isFollowing = $state(false)

  readonly #markProviders: MarkProvider[][] = DRAW_LAYERS.map(() => [])
  readonly #legendProviders: (() => readonly LegendEntry[])[] = []
  readonly #solidProviders: (() => readonly Solid[])[] = []
  readonly #toolProviders: (() => Tool | null)[] = []

  addMarkProvider(layer: DrawLayer, createMarks: MarkProvider): void {
    this.#markProviders[DRAW_LAYERS.indexOf(layer)].push(createMarks)
  }

  /** `getLegend` explains the feature's current marks, with their figures, for a saved picture. */
  addLegendProvider(getLegend: () => readonly LegendEntry[]): void {
    this.#legendProviders.push(getLegend)
  }

  addSolidProvider(getSolids: () => readonly Solid[]): void {
    this.#solidProviders.push(getSolids)
  }

  /** `getTool` returns the tool while it is active, and null otherwise. Tools added later receive input first. */
  addToolProvider(getTool: () => Tool | null): void {
    this.#toolProviders.unshift(getTool)
  }

  get solids(): Solid[] {
    return ([] as Solid[]).concat(...this.#solidProviders.map((getSolids) => getSolids()))
  }

  get tools(): Tool[] {
    return this.#toolProviders.flatMap((getTool) => getTool() ?? [])
  }

  get markLegend(): LegendEntry[] {
    return this.#legendProviders.flatMap((getLegend) => getLegend())
  }

  /** Renders the current view to a new canvas, without editing handles. Returns null if the map is not rendered. */
  captureMap(): HTMLCanvasElement | null {
    this.isCapturing = true
    try {
      return this.captureCanvas?.() ?? null
    } finally {
      this.isCapturing = false
    }
  }

  createDisplayList(viewport: Viewport): Shape[] {
    const shapesByLayer: Partial<Record<DrawLayer, Shape[]>> = {}
    // `concat` copies whole arrays, and is many times faster than `flatMap` for hundreds of shapes.
    const getLayerShapes = (layer: DrawLayer): Shape[] =>
      (shapesByLayer[layer] ??= ([] as Shape[]).concat(
        ...this.#markProviders[DRAW_LAYERS.indexOf(layer)].map((createMarks) => createMarks(viewport, getLayerShapes)),
      ))
    return ([] as Shape[]).concat(...DRAW_LAYERS.map(getLayerShapes))
  }

  /**
   * Animates the camera to fit `points` plus `margin` map pixels. The default margin is close enough to distinguish
   * units.
   */
  flyToPoints(points: readonly Pixel[], margin = 560): void {
    const { camera } = this
    if (!camera || points.length === 0) return
    this.isFollowing = false
    const { left, top, right, bottom } = getBoundingBox(points, margin)
    camera.flyTo(camera.computeFittingPose([left, top], [right, bottom], camera.pose.tilt))
  }
}
