import { Color, ColorManagement, LinearSRGBColorSpace, Scene, WebGLRenderer } from 'three'
import type { Tint } from '../../src-main/presentation/color-scales/tint.ts'
import type { TerrainTextures, TerrainMesh } from '../../src-preload/contract/index.ts'
import { CELL_SIZE, TILE_SIZE } from '../../src-preload/contract/shared-values.ts'
import { CameraRig } from './camera-rig.ts'
import { TerrainMaterial } from './terrain-material.ts'
import { TerrainObject } from './terrain-object.ts'
import { Heightfield } from './heightfield.ts'
import { QUALITY_LEVELS, AdaptiveQuality, type Quality } from './adaptive-quality.ts'
import { isSoftwareRenderer } from './software-renderer.ts'
import type { Solid } from './solid.ts'
import { SolidBatch } from './solid-batch.ts'
import type { TintSlot } from './tint.ts'

// Disable color space conversion, so that the map's colors match the legend's.
ColorManagement.enabled = false

/** The scene is in motion until this long after a rendered frame was displayed. */
const MOTION_TIMEOUT_MS = 300

export interface SceneContent {
  readonly groundTextures: TerrainTextures
  readonly tileset: string
  /** One value per tile, 255 on creep. */
  readonly creep: Uint8Array | null
  readonly terrainMesh: TerrainMesh
  readonly flat: boolean
  readonly tints: Record<TintSlot, Tint | null>
  readonly solids: readonly Solid[]
}

/** The 3D scene of terrain and solids. One instance is reused across games, and renders only after a change. */
export class MapScene {
  readonly rig: CameraRig
  readonly #renderer: WebGLRenderer
  readonly #scene = new Scene()
  readonly #material = new TerrainMaterial()
  readonly #terrainObject = new TerrainObject(this.#material.material)
  readonly #solids = new SolidBatch()
  #currentTerrain?: Pick<SceneContent, 'groundTextures' | 'terrainMesh' | 'flat'> & {
    readonly heightfield: Heightfield
  }
  /** Set while frames need not be drawn in real time, as for a video. Call `resize` after a change. */
  isBestQualityForced = false
  readonly #adaptiveQuality: AdaptiveQuality
  #size: readonly [width: number, height: number] = [1, 1]
  readonly #invalidateScene: () => void
  #pixelRatio = 0
  #frameTimerId = 0
  #motionTimer?: ReturnType<typeof setTimeout>
  #isInMotion = false
  #isBelowStillQuality = false
  #isDirty = true
  /** False after a change of tint or creep alone, which leaves the solids' buffers valid. */
  #areInstancesStale = true

  /** Throws if WebGL is unavailable. `inputElement` receives the pointer events for the camera controls. */
  constructor(canvas: HTMLCanvasElement, inputElement: HTMLElement, onChange: () => void) {
    const isSoftware = isSoftwareRenderer()
    this.#adaptiveQuality = new AdaptiveQuality(isSoftware)
    this.#renderer = new WebGLRenderer({ canvas, antialias: !isSoftware })
    this.#renderer.sortObjects = false
    this.#renderer.outputColorSpace = LinearSRGBColorSpace
    this.#invalidateScene = () => {
      this.#isDirty = this.#areInstancesStale = true
      onChange()
    }
    this.rig = new CameraRig(inputElement, this.#invalidateScene)
    canvas.addEventListener('webglcontextrestored', this.#invalidateScene)

    this.#scene.background = new Color('#0d1117')
    // No object is transformed.
    this.#scene.matrixWorldAutoUpdate = false
    this.#scene.add(this.#terrainObject, this.#solids)
  }

  /** Steps down on a slow machine, and then the constructor's `onChange` is called. */
  get quality(): Quality {
    return this.isBestQualityForced ? QUALITY_LEVELS[0] : this.#adaptiveQuality.quality
  }

  /** Calls `capture` at the best quality, then restores the current one. Each change calls `onChange`. */
  runAtBestQuality<Result>(capture: () => Result): Result {
    if (this.quality === QUALITY_LEVELS[0]) return capture()
    this.isBestQualityForced = true
    try {
      this.#invalidateScene()
      return capture()
    } finally {
      this.isBestQualityForced = false
      this.#invalidateScene()
    }
  }

  resize(width: number, height: number): void {
    this.#size = [width, height]
    this.#pixelRatio = 0
    this.rig.resize(width, height)
  }

  updateContent({ groundTextures, tileset, creep, terrainMesh, flat, tints, solids }: SceneContent): void {
    let current = this.#currentTerrain
    if (groundTextures !== current?.groundTextures) {
      this.#material.setTileset(tileset)
      this.#material.setGroundTextures(groundTextures, [
        groundTextures.width * CELL_SIZE,
        groundTextures.height * CELL_SIZE,
      ])
    }
    if (
      !current ||
      groundTextures !== current.groundTextures ||
      terrainMesh !== current.terrainMesh ||
      flat !== current.flat
    ) {
      current = this.#currentTerrain = {
        groundTextures,
        terrainMesh,
        flat,
        heightfield: new Heightfield(terrainMesh.heights, flat ? 0 : 1),
      }
      this.#terrainObject.setGeometry(terrainMesh, flat)
      this.rig.setTerrain(current.heightfield, flat)
      this.#isDirty = this.#areInstancesStale = true
    }
    for (const [slot, tint] of Object.entries(tints))
      if (this.#material.setTint(slot as TintSlot, tint)) this.#isDirty = true
    if (this.#material.setCreep(creep, current.heightfield.width / TILE_SIZE)) this.#isDirty = true
    if (this.#solids.setSolids(solids)) this.#isDirty = this.#areInstancesStale = true
  }

  /**
   * Renders if the scene is dirty or `force` is set. The drawing buffer is readable only in the task that rendered it,
   * so a screenshot must pass `force`.
   */
  render(force = false): void {
    if (!this.#currentTerrain || !(this.#isDirty || force)) return
    const quality = this.#isInMotion || this.isBestQualityForced ? this.quality : this.#adaptiveQuality.stillQuality
    const { maxPixelRatio, hasDetails, hasUnitModels } = quality
    const pixelRatio = Math.min(maxPixelRatio, devicePixelRatio)
    if (pixelRatio !== this.#pixelRatio) this.#renderer.setDrawingBufferSize(...this.#size, pixelRatio)
    this.#pixelRatio = pixelRatio
    this.#material.setDetailsEnabled(hasDetails)
    if (this.#areInstancesStale)
      this.#solids.updateInstances(this.rig.camera, this.#currentTerrain.heightfield, hasUnitModels)
    this.#renderer.render(this.#scene, this.rig.camera)
    this.#isDirty = this.#areInstancesStale = false
    if (force) return
    clearTimeout(this.#motionTimer)
    this.#isInMotion = true
    this.#isBelowStillQuality = quality !== this.#adaptiveQuality.stillQuality
    this.#measureFrame()
  }

  #endMotion(): void {
    this.#isInMotion = false
    if (this.#isBelowStillQuality) this.#invalidateScene()
  }

  /** Records the longer of the two animation frames after a render, because a busy GPU delays only the second. */
  #measureFrame(): void {
    if (this.#frameTimerId) return
    const startTime = performance.now()
    this.#frameTimerId = requestAnimationFrame(() => {
      const middleTime = performance.now()
      this.#frameTimerId = requestAnimationFrame(() => {
        this.#frameTimerId = 0
        this.#motionTimer = setTimeout(() => this.#endMotion(), MOTION_TIMEOUT_MS)
        const durationMs = Math.max(middleTime - startTime, performance.now() - middleTime)
        if (this.#adaptiveQuality.recordFrame(durationMs)) this.#invalidateScene()
      })
    })
  }

  dispose(): void {
    cancelAnimationFrame(this.#frameTimerId)
    clearTimeout(this.#motionTimer)
    this.rig.dispose()
    this.#renderer.dispose()
    this.#renderer.forceContextLoss()
  }
}
