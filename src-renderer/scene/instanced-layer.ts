import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type Material,
} from 'three'

const INITIAL_CAPACITY = 256

/**
 * One instanced draw call of `vertexCount` vertices, which the shader derives from `gl_VertexID`. Each instance has one
 * `vec4` attribute for each of `attributeNames`.
 */
export class InstancedLayer extends Mesh<InstancedBufferGeometry> {
  readonly #vertexCount: number
  readonly #attributeNames: readonly string[]
  #buffer: InstancedInterleavedBuffer
  #instanceCount = 0

  constructor(material: Material, vertexCount: number, attributeNames: readonly string[]) {
    super(new InstancedBufferGeometry(), material)
    this.#vertexCount = vertexCount
    this.#attributeNames = attributeNames
    this.#buffer = this.#allocateBuffer(INITIAL_CAPACITY)
    this.frustumCulled = false
  }

  /** The attribute values of all instances. `appendInstance` may replace the array. */
  get values(): Float32Array {
    return this.#buffer.array as Float32Array
  }

  /** Returns the offset in `values` at which to write the new instance. */
  appendInstance(): number {
    if (this.#instanceCount === this.#buffer.count) {
      const previousValues = this.values
      this.#buffer = this.#allocateBuffer(2 * this.#instanceCount)
      this.values.set(previousValues)
    }
    return this.#instanceCount++ * this.#buffer.stride
  }

  /** Replaces the drawn instances with those appended since the last call. */
  commitInstances(): void {
    this.geometry.instanceCount = this.#instanceCount
    this.visible = this.#instanceCount > 0
    this.#buffer.needsUpdate = true
    this.#instanceCount = 0
  }

  #allocateBuffer(capacity: number): InstancedInterleavedBuffer {
    const stride = 4 * this.#attributeNames.length
    const buffer = new InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride).setUsage(
      DynamicDrawUsage,
    )
    this.geometry.dispose()
    this.geometry = new InstancedBufferGeometry()
    this.geometry.setDrawRange(0, this.#vertexCount)
    this.#attributeNames.forEach((name, index) =>
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * index)),
    )
    return buffer
  }
}
