import { MathUtils, PerspectiveCamera, Raycaster, Spherical, Vector2, Vector3 } from 'three'
import { MapControls } from 'three/addons/controls/MapControls.js'
import type { ProjectedPoint } from '../../src-main/presentation/display-list/viewport.ts'
import type { Pixel } from '../../src-preload/contract/index.ts'
import type { Heightfield } from './heightfield.ts'

/** The orbit camera's pose. Plain data, because lesson steps store it. */
export interface Pose {
  readonly target: Pixel
  /** The distance from `target`, in map pixels. */
  readonly distance: number
  /** In radians: `turn` is the azimuth from north, and `tilt` is the angle from looking straight down. */
  readonly turn: number
  readonly tilt: number
}

const FIELD_OF_VIEW_DEGREES = 28
export const DEFAULT_TILT_RADIANS = 0.66
const MAX_TILT_RADIANS = 1.25
const MIN_DISTANCE_PIXELS = 420
/** The fraction of the view's width that a fitted pose may show beyond the map's side. It leaves room for the minimap. */
const MAX_OUTSIDE_FRACTION = 0.12
const ANIMATION_DURATION_MS = 380

/** A perspective camera with pan, orbit and zoom controls. Converts between map and screen coordinates. */
export class CameraRig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, 1, 40, 80_000)
  /** Replaced whenever the results of `projectPoint` change, so that projections can be cached by its identity. */
  projectionKey: object = {}
  readonly #controls: MapControls
  readonly #onChange: () => void
  readonly #viewportSize = new Vector2(1, 1)
  #heightfield?: Heightfield
  #animationRequestId = 0

  constructor(element: HTMLElement, onChange: () => void) {
    this.#onChange = () => {
      this.projectionKey = {}
      onChange()
    }
    this.#controls = Object.assign(new MapControls(this.camera, element), {
      zoomToCursor: true,
      zoomSpeed: 1.6,
      minDistance: MIN_DISTANCE_PIXELS,
    })
    this.#controls.addEventListener('start', () => cancelAnimationFrame(this.#animationRequestId))
    this.#controls.addEventListener('change', () => this.#handleChange())
  }

  /**
   * Sets the terrain used for projection and limits. If `isFlat`, rotation is disabled, so the view stays top-down and
   * north-up like the game's minimap.
   */
  setTerrain(heightfield: Heightfield, isFlat: boolean): void {
    this.#heightfield = heightfield
    this.projectionKey = {}
    this.#controls.enableRotate = !isFlat
    this.#controls.maxPolarAngle = MAX_TILT_RADIANS
    this.#controls.maxDistance = 6 * Math.max(heightfield.width, heightfield.depth)
  }

  resize(width: number, height: number): void {
    this.#viewportSize.set(width, height)
    this.camera.aspect = width / height
    this.camera.updateProjectionMatrix()
    this.#onChange()
  }

  /** The viewport's width divided by its height. */
  get aspect(): number {
    return this.camera.aspect
  }

  /** CSS pixels per map pixel at the camera's target. */
  get scale(): number {
    return (this.camera.projectionMatrix.elements[5] * this.#viewportSize.y) / 2 / this.#controls.getDistance()
  }

  get pose(): Pose {
    const { target } = this.#controls
    const { radius, theta, phi } = new Spherical().setFromVector3(this.camera.position.clone().sub(target))
    return { target: [target.x, target.z], distance: radius, turn: theta, tilt: phi }
  }

  set pose(pose: Pose) {
    cancelAnimationFrame(this.#animationRequestId)
    this.#applyPose(pose)
  }

  flyTo(change: Partial<Pose>): void {
    const from = this.pose
    const to = { ...from, ...change }
    if (matchMedia('(prefers-reduced-motion)').matches) return void (this.pose = to)
    const turnDelta = MathUtils.euclideanModulo(to.turn - from.turn + Math.PI, 2 * Math.PI) - Math.PI
    const startTime = performance.now()
    const animateFrame = (): void => {
      const progress = MathUtils.smootherstep(performance.now() - startTime, 0, ANIMATION_DURATION_MS)
      const interpolateValue = (a: number, b: number): number => MathUtils.lerp(a, b, progress)
      this.#applyPose({
        target: [interpolateValue(from.target[0], to.target[0]), interpolateValue(from.target[1], to.target[1])],
        distance: from.distance * (to.distance / from.distance) ** progress,
        turn: from.turn + turnDelta * progress,
        tilt: interpolateValue(from.tilt, to.tilt),
      })
      if (progress < 1) this.#animationRequestId = requestAnimationFrame(animateFrame)
    }
    cancelAnimationFrame(this.#animationRequestId)
    animateFrame()
  }

  /** Returns the north-facing pose at `tilt` that fits the given map rectangle, and little beyond the map's sides. */
  computeFittingPose([left, top]: Pixel, [right, bottom]: Pixel, tilt: number): Pose {
    const halfFovTangent = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW_DEGREES / 2)) * 0.94
    const [sin, cos] = [Math.sin(tilt), Math.cos(tilt)]
    const depth = bottom - top
    // Perspective enlarges the near edge, so the target is closer to it than to the far edge.
    const nearEdgeOffset = (depth * (cos - halfFovTangent * sin)) / (2 * cos)
    const depthFitDistance = nearEdgeOffset * (cos / halfFovTangent + sin)
    const widthFitDistance = (right - left) / 2 / (halfFovTangent * this.camera.aspect) + nearEdgeOffset * sin
    const distance = Math.max(depthFitDistance, widthFitDistance)
    const nearEdgeWidth = 2 * (distance - nearEdgeOffset * sin) * halfFovTangent * this.camera.aspect
    const mapWidth = this.#heightfield?.width ?? Infinity
    const minX = nearEdgeWidth * (0.5 - MAX_OUTSIDE_FRACTION)
    const centerX = (left + right) / 2
    const x = nearEdgeWidth < mapWidth ? MathUtils.clamp(centerX, minX, mapWidth - minX) : centerX
    return { target: [x, bottom - nearEdgeOffset], distance, turn: 0, tilt }
  }

  /**
   * Projects map position (x, y), `elevation` pixels above the terrain, to the screen. A point behind the near plane
   * has scale 0.
   */
  projectPoint(x: number, y: number, elevation = 0): ProjectedPoint {
    // Written out in scalars, because a frame projects thousands of points.
    const { matrixWorldInverse, projectionMatrix, near } = this.camera
    const view = matrixWorldInverse.elements
    const height = (this.#heightfield?.getHeight(x, y) ?? 0) + elevation
    const depth = -(view[2] * x + view[6] * height + view[10] * y + view[14])
    const scale = (projectionMatrix.elements[5] * this.#viewportSize.y) / 2 / Math.max(near, depth)
    return [
      this.#viewportSize.x / 2 + (view[0] * x + view[4] * height + view[8] * y + view[12]) * scale,
      this.#viewportSize.y / 2 - (view[1] * x + view[5] * height + view[9] * y + view[13]) * scale,
      depth < near ? 0 : scale,
    ]
  }

  /** Ray casts from a screen position to the terrain. The result may be outside the map. */
  pickTerrain(screenX: number, screenY: number): Pixel {
    const raycaster = new Raycaster()
    raycaster.setFromCamera(
      new Vector2((2 * screenX) / this.#viewportSize.x - 1, 1 - (2 * screenY) / this.#viewportSize.y),
      this.camera,
    )
    return this.#heightfield?.intersectRay(raycaster.ray) ?? [0, 0]
  }

  dispose(): void {
    cancelAnimationFrame(this.#animationRequestId)
    this.#controls.dispose()
  }

  #applyPose({ target: [x, y], distance, turn, tilt }: Pose): void {
    const { target } = this.#controls
    target.set(x, this.#heightfield ? (this.#heightfield.maxHeight + this.#heightfield.minHeight) / 2 : 0, y)
    this.camera.position
      .setFromSphericalCoords(distance, MathUtils.clamp(tilt, 1e-4, MAX_TILT_RADIANS), turn)
      .add(target)
    this.#controls.update()
    this.#handleChange()
  }

  /** Clamps the camera's target to the map bounds, then notifies the listener. */
  #handleChange(): void {
    const { target } = this.#controls
    if (this.#heightfield) {
      const clampedTarget = target
        .clone()
        .clamp(new Vector3(0, -Infinity, 0), new Vector3(this.#heightfield.width, Infinity, this.#heightfield.depth))
      this.camera.position.add(clampedTarget).sub(target)
      target.copy(clampedTarget)
    }
    this.camera.updateMatrixWorld()
    this.#onChange()
  }
}
