import { BufferAttribute, BufferGeometry, DoubleSide, Group, Mesh, MeshBasicMaterial, type Material } from 'three'
import type { TerrainMesh } from '../../src-preload/contract/index.ts'

const SKIRT_DEPTH_PIXELS = 90
/** The two triangles between a sample and the next. */
const QUAD_CORNERS = [
  { sampleOffset: 0, isTop: true },
  { sampleOffset: 0, isTop: false },
  { sampleOffset: 1, isTop: true },
  { sampleOffset: 1, isTop: true },
  { sampleOffset: 0, isTop: false },
  { sampleOffset: 1, isTop: false },
]

/** Builds vertical faces that extend down from the map's four edges, so that the terrain looks like a solid block. */
function createSkirtGeometry({ heights: { width, height, cellSize, values } }: TerrainMesh): BufferGeometry {
  const positions: number[] = []
  const colors: number[] = []
  const addSide = (firstSample: number, stride: number, sampleCount: number, shade: number): void => {
    for (let index = 0; index + 1 < sampleCount; index++) {
      for (const { sampleOffset, isTop } of QUAD_CORNERS) {
        const sample = firstSample + (index + sampleOffset) * stride
        positions.push(
          (sample % width) * cellSize,
          isTop ? values[sample] : -SKIRT_DEPTH_PIXELS,
          Math.floor(sample / width) * cellSize,
        )
        const brightness = shade * (isTop ? 1 : 0.45)
        colors.push(0.86 * brightness, 0.93 * brightness, 1.1 * brightness)
      }
    }
  }
  addSide(0, 1, width, 0.22)
  addSide((height - 1) * width, 1, width, 0.2)
  addSide(0, width, height, 0.24)
  addSide(width - 1, width, height, 0.15)
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(positions), 3))
    .setAttribute('color', new BufferAttribute(new Float32Array(colors), 3))
}

function createFlatSurface({ heights: { width, height, cellSize } }: TerrainMesh): Omit<TerrainMesh, 'heights'> {
  const [right, bottom] = [(width - 1) * cellSize, (height - 1) * cellSize]
  return {
    vertices: Float32Array.of(0, 0, 0, 0, 0, bottom, right, 0, bottom, right, 0, 0),
    triangles: Uint32Array.of(0, 1, 2, 0, 2, 3),
  }
}

/** The terrain's scene graph node: the surface mesh and its skirt. */
export class TerrainObject extends Group {
  readonly #surface: Mesh
  readonly #skirt = new Mesh(undefined, new MeshBasicMaterial({ vertexColors: true, side: DoubleSide }))

  constructor(material: Material) {
    super()
    this.#surface = new Mesh(undefined, material)
    this.add(this.#surface, this.#skirt)
  }

  setGeometry(terrainMesh: TerrainMesh, isFlat: boolean): void {
    this.#surface.geometry.dispose()
    this.#skirt.geometry.dispose()
    const { vertices, triangles } = isFlat ? createFlatSurface(terrainMesh) : terrainMesh
    this.#surface.geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(vertices, 3))
      .setIndex(new BufferAttribute(triangles, 1))
    this.#skirt.geometry = createSkirtGeometry(terrainMesh)
    this.#skirt.visible = !isFlat
  }
}
