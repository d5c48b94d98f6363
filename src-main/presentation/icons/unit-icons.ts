// An icon is its unit's model, projected to path data, so the two always look alike.
import { rgb } from 'd3-color'
import { memoizeByObject } from '../../analysis/memoize-by-object.ts'
import type { UnitType } from '../../analysis/model/rules.ts'
import { hasTrait } from '../../analysis/model/unit-types.ts'
import { getTeamColor, OUTLINE_COLOR } from '../display-list/colors.ts'
import type { ScreenPosition, ScreenShape } from '../display-list/shapes.ts'
import type { Material } from './parse-model.ts'
import { sortBackToFront } from './sort-faces.ts'
import { getUnitModel, isEmissive, type UnitModel } from './unit-models.ts'
import { computeDotProduct, computeNormal, normalizeVector, type Vector } from './vector.ts'

/** SVG path data in a square of `ICON_SIZE` that is centered on the origin. */
interface UnitIcon {
  readonly silhouette: string
  /** From back to front. */
  readonly layers: readonly { readonly data: string; readonly material: Material; readonly brightness: number }[]
}

const ICON_SIZE = 100
const OUTLINE_WIDTH = 7
/** Each layer is also stroked at this width, which covers the antialiasing seams between polygons. */
const SEAM_WIDTH = 1.2
/** In view space, where x points right, y up and z to the viewer. */
const LIGHT_DIRECTION = normalizeVector([-0.35, 0.8, 0.5])
/** In radians: how far the model is turned from facing right towards the viewer, and the viewer's elevation. */
const VIEW_ANGLES = { ground: [0.6, 0.36], flyer: [0.65, 0.72], building: [1.1, 0.48] }

type View = keyof typeof VIEW_ANGLES

/** Returns the rotation from model space to view space. */
function createViewRotation(view: View): (vertex: Vector) => Vector {
  const [yaw, pitch] = VIEW_ANGLES[view]
  return ([x, y, z]) => {
    const depth = x * Math.sin(yaw) + z * Math.cos(yaw)
    return [
      x * Math.cos(yaw) - z * Math.sin(yaw),
      y * Math.cos(pitch) - depth * Math.sin(pitch),
      y * Math.sin(pitch) + depth * Math.cos(pitch),
    ]
  }
}

function projectModel({ faces }: UnitModel, view: View): UnitIcon {
  const rotateVertex = createViewRotation(view)
  const frontFaces = faces.flatMap(({ vertices: modelVertices, material }) => {
    const vertices = modelVertices.map(rotateVertex)
    const normal = computeNormal(vertices)
    return normal[2] > 1e-3 ? { vertices, normal, material } : []
  })
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
    const values = frontFaces.flatMap(({ vertices }) => vertices.map((vertex) => vertex[axis]))
    return [Math.min(...values), Math.max(...values)]
  })
  const scale = (ICON_SIZE - OUTLINE_WIDTH) / Math.max(right - left, top - bottom)
  const formatVertex = ([x, y]: Vector): string =>
    `${((x - (left + right) / 2) * scale).toFixed(1)} ${(((top + bottom) / 2 - y) * scale).toFixed(1)}`
  const formatPolygon = ({ vertices }: { vertices: readonly Vector[] }): string =>
    `M${vertices.map(formatVertex).join(' ')}Z`

  const layers: { data: string; material: Material; brightness: number }[] = []
  for (const face of sortBackToFront(frontFaces)) {
    const { material, normal } = face
    const diffuse = Math.round(4 * Math.max(0, computeDotProduct(normal, LIGHT_DIRECTION))) / 4
    const brightness = isEmissive(material) ? 0.88 + 0.2 * diffuse : 0.58 + 0.56 * diffuse
    const lastLayer = layers.at(-1)
    if (lastLayer?.material === material && lastLayer.brightness === brightness) lastLayer.data += formatPolygon(face)
    else layers.push({ data: formatPolygon(face), material, brightness })
  }
  return { silhouette: frontFaces.map(formatPolygon).join(''), layers }
}

/** By model, because the window receives new `UnitType` objects with each game. */
const getIconsByView = memoizeByObject<UnitModel, Partial<Record<View, UnitIcon>>>(() => ({}))

function getUnitIcon(type: UnitType): UnitIcon {
  const model = getUnitModel(type)
  const view = hasTrait(type, 'building') ? 'building' : hasTrait(type, 'flyer') ? 'flyer' : 'ground'
  return (getIconsByView(model)[view] ??= projectModel(model, view))
}

/** All icons together have a few hundred shades, and thousands of layers. */
const shadedColors = new Map<string, string>()

const shadeColor = (color: string, brightness: number): string =>
  shadedColors.getOrInsertComputed(`${color} ${brightness}`, () => {
    const { r, g, b } = rgb(color)
    return rgb(r * brightness, g * brightness, b * brightness).formatHex()
  })

interface ColoredPath {
  readonly data: string
  readonly color: string
  readonly width: number
}

function listColoredPaths(type: UnitType, playerColor: string): ColoredPath[] {
  const { silhouette, layers } = getUnitIcon(type)
  const colors = { ...getUnitModel(type).colors, team: getTeamColor(playerColor) }
  return [
    { data: silhouette, color: OUTLINE_COLOR, width: OUTLINE_WIDTH },
    ...layers.map(({ data, material, brightness }) => ({
      data,
      color: shadeColor(colors[material], brightness),
      width: SEAM_WIDTH,
    })),
  ]
}

/** Returns the icon of `type` in a square of `size` screen pixels that is centered on `origin`. */
export const createIconShapes = (
  type: UnitType,
  playerColor: string,
  size: number,
  origin: ScreenPosition = [0, 0],
): ScreenShape[] =>
  listColoredPaths(type, playerColor).map(({ data, color, width }) => ({
    kind: 'screenPath',
    data,
    origin,
    scale: size / ICON_SIZE,
    fill: color,
    stroke: { color, width, hasCasing: false },
  }))

const getUrlCache = memoizeByObject<UnitType, Map<string, string>>(() => new Map())

/** Returns the icon of `type` as the data URL of an SVG image. */
export function getIconUrl(type: UnitType, playerColor: string): string {
  return getUrlCache(type).getOrInsertComputed(playerColor, () => {
    const paths = listColoredPaths(type, playerColor).map(
      ({ data, color, width }) => `<path d="${data}" fill="${color}" stroke="${color}" stroke-width="${width}"/>`,
    )
    const viewBox = [-ICON_SIZE / 2, -ICON_SIZE / 2, ICON_SIZE, ICON_SIZE].join(' ')
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox}" stroke-linejoin="round">${paths.join('')}</svg>`
    return `data:image/svg+xml;base64,${btoa(svg)}`
  })
}
