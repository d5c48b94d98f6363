import { Frustum, Group, Matrix4, ShaderMaterial, Sphere, type Camera } from 'three'
import { MODEL_SIZE } from '../../src-main/presentation/icons/unit-models.ts'
import decalFragmentShader from './decal.frag?raw'
import decalVertexShader from './decal.vert?raw'
import type { Heightfield } from './heightfield.ts'
import { InstancedLayer } from './instanced-layer.ts'
import { ModelAtlas } from './model-atlas.ts'
import modelFragmentShader from './model.frag?raw'
import modelVertexShader from './model.vert?raw'
import type { Solid } from './solid.ts'

/** Models share a draw call if their vertex counts round up to the same multiple of this. */
const VERTEX_COUNT_STEP = 192
const RING_STYLE_IDS: Record<Solid['ring'], number> = { none: 0, solid: 1, dashed: 2 }
const SHADOW_RADIUS_MODEL_UNITS = { withRing: 0.4 * MODEL_SIZE, withoutRing: 0.6 * MODEL_SIZE }

const isSameSolid = (a: Solid, b: Solid): boolean =>
  a === b ||
  (a.x === b.x &&
    a.y === b.y &&
    a.model === b.model &&
    a.elevation === b.elevation &&
    a.facing === b.facing &&
    a.lengthScale === b.lengthScale &&
    a.heightScale === b.heightScale &&
    a.widthScale === b.widthScale &&
    a.color === b.color &&
    a.saturation === b.saturation &&
    a.opacity === b.opacity &&
    a.progress === b.progress &&
    a.ring === b.ring &&
    a.hazeRadius === b.hazeRadius)

/** Renders all solids and their shadows with instancing, in a few draw calls however many models are in use. */
export class SolidBatch extends Group {
  readonly #atlas = new ModelAtlas()
  readonly #modelMaterial = new ShaderMaterial({
    vertexShader: modelVertexShader,
    fragmentShader: modelFragmentShader,
    uniforms: { atlas: { value: this.#atlas.texture } },
    transparent: true,
  })
  readonly #layersByVertexCount = new Map<number, InstancedLayer>()
  readonly #decals = new InstancedLayer(
    new ShaderMaterial({
      vertexShader: decalVertexShader,
      fragmentShader: decalFragmentShader,
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
    }),
    6,
    ['placement', 'shape', 'source'],
  )
  #solids: readonly Solid[] = []

  constructor() {
    super()
    this.add(this.#decals)
  }

  /** Returns whether any solid changed. Buildings rarely change, so most frames need no 3D render for them. */
  setSolids(solids: readonly Solid[]): boolean {
    const previousSolids = this.#solids
    this.#solids = solids
    return (
      previousSolids.length !== solids.length ||
      !solids.every((solid, index) => isSameSolid(solid, previousSolids[index]))
    )
  }

  /** Writes the instances of the solids that `camera` can see. */
  updateInstances(camera: Camera, heightfield: Heightfield, hasDecals: boolean): void {
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    )
    const bounds = new Sphere()
    for (const solid of this.#solids) {
      const groundHeight = heightfield.getHeight(solid.x, solid.y)
      bounds.center.set(solid.x, groundHeight, solid.y)
      bounds.radius =
        1.5 * MODEL_SIZE * Math.max(solid.lengthScale, solid.widthScale) + solid.elevation + solid.hazeRadius
      if (!frustum.intersectsSphere(bounds)) continue
      const color = parseInt(solid.color.slice(1), 16)
      this.#appendModel(solid, groundHeight, color)
      if (hasDecals) this.#appendDecal(solid, groundHeight, color)
    }
    for (const layer of [this.#decals, ...this.#layersByVertexCount.values()]) layer.commitInstances()
  }

  #appendModel(solid: Solid, groundHeight: number, color: number): void {
    const { firstVertex, vertexCount } = this.#atlas.getRange(solid.model)
    const layer = this.#getLayer(VERTEX_COUNT_STEP * Math.ceil(vertexCount / VERTEX_COUNT_STEP))
    const offset = layer.appendInstance()
    const builtHeight = solid.progress * (solid.model.height + 1)
    // prettier-ignore
    layer.values.set([
      solid.x, groundHeight + solid.elevation, solid.y, solid.facing,
      solid.lengthScale, solid.heightScale, solid.widthScale, builtHeight,
      firstVertex, vertexCount, color, solid.saturation,
      solid.opacity,
    ], offset)
  }

  #appendDecal(solid: Solid, groundHeight: number, color: number): void {
    const offset = this.#decals.appendInstance()
    const radius = SHADOW_RADIUS_MODEL_UNITS[solid.ring === 'none' ? 'withoutRing' : 'withRing']
    // Only a building's two scales differ, and it faces south, so its width is along x.
    // prettier-ignore
    this.#decals.values.set([
      solid.x, groundHeight, solid.y, RING_STYLE_IDS[solid.ring],
      radius * solid.widthScale, radius * solid.lengthScale, solid.hazeRadius, solid.opacity,
      color,
    ], offset)
  }

  #getLayer(vertexCount: number): InstancedLayer {
    return this.#layersByVertexCount.getOrInsertComputed(vertexCount, () => {
      const layer = new InstancedLayer(this.#modelMaterial, vertexCount, ['placement', 'shape', 'source', 'blending'])
      this.add(layer)
      return layer
    })
  }
}
