import { Color, DataTexture, FloatType, RGBAFormat } from 'three'
import { isEmissive, type UnitModel } from '../../src-main/presentation/icons/unit-models.ts'
import { computeNormal } from '../../src-main/presentation/icons/vector.ts'

/** Must match model.vert. */
const TEXTURE_WIDTH = 1024
/** Holds every model of both games. */
const TEXTURE_HEIGHT = 256
const TEXELS_PER_VERTEX = 2
/** The packed color that the shader replaces with the owner's. */
const TEAM_COLOR = -1

interface AtlasRange {
  readonly firstVertex: number
  readonly vertexCount: number
}

/**
 * The triangles of all models in use, in one texture, so that one draw call can hold instances of different models.
 * A vertex is (x, y, z, packed color) and (normal, whether it is emissive).
 */
export class ModelAtlas {
  readonly #values = new Float32Array(4 * TEXTURE_WIDTH * TEXTURE_HEIGHT)
  readonly texture = new DataTexture(this.#values, TEXTURE_WIDTH, TEXTURE_HEIGHT, RGBAFormat, FloatType)
  readonly #ranges = new Map<UnitModel, AtlasRange>()
  #vertexCount = 0

  /** Adds `model` on first use. */
  getRange(model: UnitModel): AtlasRange {
    return this.#ranges.getOrInsertComputed(model, () => this.#addModel(model))
  }

  #addModel(model: UnitModel): AtlasRange {
    const firstVertex = this.#vertexCount
    for (const { vertices, material } of model.faces) {
      const color = material === 'team' ? TEAM_COLOR : new Color(model.colors[material]).getHex()
      const shading = [...computeNormal(vertices), Number(isEmissive(material))]
      for (let corner = 2; corner < vertices.length; corner++)
        for (const vertex of [vertices[0], vertices[corner - 1], vertices[corner]])
          this.#values.set([...vertex, color, ...shading], 4 * TEXELS_PER_VERTEX * this.#vertexCount++)
    }
    this.texture.needsUpdate = true
    return { firstVertex, vertexCount: this.#vertexCount - firstVertex }
  }
}
