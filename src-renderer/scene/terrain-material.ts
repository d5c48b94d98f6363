import {
  DataTexture,
  DoubleSide,
  LinearFilter,
  LinearMipmapLinearFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  RedFormat,
  RGBAFormat,
  ShaderMaterial,
  Vector2,
} from 'three'
import type { Tint } from '../../src-main/presentation/color-scales/tint.ts'
import { DETAIL_TEXTURE_SIZE, getDetailTexture } from '../../src-main/presentation/terrain-mesh/detail-texture.ts'
import { getPalette } from '../../src-main/presentation/terrain-mesh/palettes.ts'
import type { TerrainTextures } from '../../src-preload/contract/index.ts'
import fragmentShader from './terrain.frag?raw'
import type { TintSlot } from './tint.ts'

const vertexShader = `
  uniform vec2 mapSize;
  varying vec2 mapUv;
  varying vec3 mapPosition;
  void main() {
    mapPosition = position;
    mapUv = position.xz / mapSize;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`

const STYLE_IDS: Record<Tint['style'], number> = { flat: 1, smooth: 2, contoured: 3, outlined: 4 }

const LIQUID_IDS = { water: 0, lava: 1, space: 2 }

function isSameMask(a: Uint8Array, b: Uint8Array): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false
  return a.length === b.length
}

function createTexture(data: Uint8Array, width: number, height: number, isSmooth = true): DataTexture {
  const texture = new DataTexture(data, width, height, data.length === width * height ? RedFormat : RGBAFormat)
  texture.magFilter = texture.minFilter = isSmooth ? LinearFilter : NearestFilter
  texture.needsUpdate = true
  return texture
}

/** The terrain's shader material: pre-lit ground textures, fine patterns and creep, blended with up to three tints. */
export class TerrainMaterial {
  readonly material = new ShaderMaterial({ vertexShader, fragmentShader, side: DoubleSide })
  readonly #currentTints: Partial<Record<TintSlot, Tint | null>> = {}
  #creepMask?: Uint8Array | null

  setGroundTextures({ ground, obstacle, width, height }: TerrainTextures, mapSize: readonly [number, number]): void {
    for (const [name, data] of Object.entries({ ground, obstacle })) {
      this.#setUniform(
        name,
        Object.assign(createTexture(data, width, height), {
          generateMipmaps: true,
          minFilter: LinearMipmapLinearFilter,
        }),
      )
    }
    this.#setUniform('mapSize', new Vector2(...mapSize))
  }

  setTileset(tileset: string): void {
    const palette = getPalette(tileset)
    const texture = createTexture(getDetailTexture(palette), DETAIL_TEXTURE_SIZE, DETAIL_TEXTURE_SIZE)
    texture.wrapS = texture.wrapT = MirroredRepeatWrapping
    this.#setUniform('detail', Object.assign(texture, { generateMipmaps: true, minFilter: LinearMipmapLinearFilter }))
    this.#setUniform('liquid', LIQUID_IDS[palette.liquid])
  }

  setDetailsEnabled(hasDetails: boolean): void {
    this.#setDefine('HAS_DETAILS', Number(hasDetails))
  }

  /** `mask` has one value per tile, in rows of `width`. Returns whether it differs from the previous one. */
  setCreep(mask: Uint8Array | null, width: number): boolean {
    const previousMask = this.#creepMask
    if (mask === previousMask || (mask && previousMask && isSameMask(mask, previousMask))) return false
    this.#creepMask = mask
    this.#setUniform('hasCreep', mask !== null)
    this.#setUniform('creep', mask && createTexture(mask, width, mask.length / width))
    return true
  }

  /** Assigns `tint` to `slot`. Returns whether it differs from the slot's previous tint. */
  setTint(slot: TintSlot, tint: Tint | null): boolean {
    const previousTint = this.#currentTints[slot]
    if (previousTint === tint) return false
    this.#currentTints[slot] = tint
    this.#setDefine(`${slot.toUpperCase()}_STYLE`, tint ? STYLE_IDS[tint.style] : 0)
    const { levels, width, height, ramp, style, contours = 0 } = tint ?? EMPTY_TINT
    this.#setUniform(`${slot}Contours`, contours)
    if (!previousTint || previousTint.ramp !== ramp)
      this.#setUniform(`${slot}Ramp`, createTexture(ramp, 256, 1, style !== 'flat'))
    if (previousTint?.width === width && previousTint.height === height && previousTint.style === style) {
      // This runs on every frame of scrubbing, so reuse the texture's GPU storage.
      const levelTexture = this.material.uniforms[`${slot}Levels`].value as DataTexture
      levelTexture.image.data = levels
      levelTexture.needsUpdate = true
    } else {
      this.#setUniform(`${slot}Levels`, createTexture(levels, width, height, style !== 'flat'))
    }
    return true
  }

  /** three.js compiles one program for each combination of values, and keeps it. */
  #setDefine(name: string, value: number): void {
    if (this.material.defines[name] === value) return
    this.material.defines[name] = value
    this.material.needsUpdate = true
  }

  #setUniform(name: string, value: unknown): void {
    const uniform = (this.material.uniforms[name] ??= { value })
    if (uniform.value !== value && uniform.value instanceof DataTexture) uniform.value.dispose()
    uniform.value = value
  }
}

const EMPTY_TINT: Tint = { levels: new Uint8Array(1), width: 1, height: 1, ramp: new Uint8Array(1024), style: 'flat' }
